#include "ops/custom/kernel_node.hpp"

#include "core/fail.hpp"
#include "ops/custom/indexing.hpp"
#include "ops/layout.hpp"
#include "shader/user_code.hpp"
#include "shader/writer.hpp"

#include <fmt/ranges.h>

namespace gpgpu::ops {
namespace {

constexpr std::string_view components = "xyzw";

/// Writes what a kernel's body sees, and collects the uniforms and input nodes behind it.
class Surroundings {
public:
  Surroundings(Engine &engine, const KernelText &text, const Shape &shape,
               const KernelOptions &options)
      : engine_(engine), text_(text), shape_(shape), options_(options),
        output_(indexing_of(shape)) {
    custom_.name = text.name;
    custom_.counts_elements = shape.axes() == 1;
    declare("ivec3", "shape", lengths_of(shape));
    declare("ivec3", "indices", output_.indices());
    for (const std::string &index : index_names(shape.axes())) {
      declare("int", index, fmt::format("indices.{}", components[index[0] - 'i']));
    }
  }

  void add(const Input &input) {
    const std::string name = shading::user_name(input.name);
    if (const std::int64_t *whole = input.operand.integer()) {
      if (*whole != static_cast<int>(*whole)) {
        fail("{}: expected an integer of 32 bits for '{}', got {}", text_.name, input.name, *whole);
      }
      declare("int", name, integer(*whole));
    } else if (input.operand.array() == nullptr) {
      custom_.code.numbers.push_back(input.operand.number());
      declare("float", name, shading::packed("numbers", custom_.code.numbers.size() - 1));
    } else {
      add_array(input.name, *input.operand.array());
    }
  }

  NodePtr finish() {
    const Grid grid = grid_of(shape_, engine_.capabilities());
    shading::CustomCode &code = custom_.code;
    code.loops = text_.loops;
    code.whole_pixels = grid.has_pixels() && text_.whole_pixels;
    code.glsl = globals_ + accessors_ + result_functions(grid) + text_.functions;
    code.glsl += fmt::format("\nvec4 body() {{\n{}  return vec4(NAN);\n}}\n\n", text_.body);
    if (code.whole_pixels) {
      code.glsl += fmt::format(
          "vec4 pixel(int row, int column) {{\n  int channel = 0;\n{}  return body();\n}}\n",
          setup_);
    } else {
      code.glsl += fmt::format("float element(int row, int column, int channel) {{\n{}  return "
                               "pick(body(), float(channel));\n}}\n",
                               setup_);
    }
    return engine_.add(grid, Precision::full, std::move(custom_), std::move(nodes_));
  }

private:
  [[nodiscard]] Indexing indexing_of(const Shape &shape) const {
    return {shape, grid_of(shape, engine_.capabilities()), fold_width(engine_.capabilities())};
  }

  void declare(std::string_view type, std::string_view name, std::string_view value) {
    globals_ += fmt::format("{} {};\n", type, name);
    setup_ += fmt::format("  {} = {};\n", name, value);
  }

  std::string integer(Count value) {
    custom_.code.integers.push_back(static_cast<int>(value));
    return shading::packed("integers", custom_.code.integers.size() - 1);
  }

  std::string lengths_of(const Shape &shape) {
    std::vector<std::string> lengths(Shape::max_axes, "1");
    for (int axis = 0; axis < shape.axes(); ++axis) {
      lengths[axis] = integer(shape[axis]);
    }
    return fmt::format("ivec3({})", fmt::join(lengths, ", "));
  }

  static std::string result_functions(const Grid &grid) {
    std::string text = "\nvec4 result(float value) { return vec4(value); }\n"
                       "vec4 result(int value) { return vec4(value); }\n"
                       "vec4 result(bool value) { return vec4(value); }\n";
    if (grid.has_pixels()) {
      text += fmt::format(
          "vec4 result(vec{} value) {{ return value.{}; }}\n", grid.channels,
          std::string(components.substr(0, grid.channels)).append(lanes - grid.channels, 'x'));
    }
    return text;
  }

  void add_array(const std::string &given_name, const Array &array) {
    expect_real(text_.name, array);
    if (array.value().engine.get() != &engine_) {
      fail("{}: '{}' belongs to another Context", text_.name, given_name);
    }
    if (array.size() == 0) {
      fail("{}: expected some elements in '{}', got shape {}", text_.name, given_name,
           array.shape());
    }
    const std::vector<Count> extents = indexing_of(array.shape()).extents();
    const bool is_near = options_.radius && extents == output_.extents();
    const Count radius = options_.radius.value_or(0);
    const bool is_padded =
        is_near && options_.border == Border::wrap && !fits_one_texture(array.value());
    const Value stored = is_padded
                             ? wrapped_around(array.value(), std::vector(extents.size(), radius))
                             : array.value();
    nodes_.push_back(natural(stored));
    custom_.counts_elements = custom_.counts_elements || stored.shape.axes() == 1;
    const Indexing input = indexing_of(stored.shape);
    custom_.reaches.push_back(
        {given_name, [=, output = output_, border = options_.border,
                      whole = nodes_.back()->grid().cells()](Rect cells) {
           if (!is_near) {
             return rect_of(whole);
           }
           std::vector<Range> indices = output.indices_in(cells);
           for (std::size_t axis = 0; axis < indices.size(); ++axis) {
             const Range grown{indices[axis].begin - radius, indices[axis].end + radius};
             indices[axis] = is_padded ? touched(grown.shifted(radius), extents[axis] + 2 * radius,
                                                 Border::edge)
                                       : touched(grown, extents[axis], border);
           }
           return input.cells_with(indices);
         }});
    define_accessors(shading::user_name(given_name), array.shape(), stored.shape, is_near);
  }

  /// Statements that return early or move one index, as the radius and the border say.
  [[nodiscard]] std::string border_rule(char index, std::string_view length,
                                        std::string_view type) const {
    if (options_.border == Border::zero) {
      return fmt::format("  if ({0} < 0 || {0} >= {1}) return {2}(0.0);\n", index, length, type);
    }
    return fmt::format("  {0} = index_{1}({0}, {2});\n", index, name_of(options_.border), length);
  }

  void define_accessors(const std::string &name, const Shape &shape, const Shape &stored,
                        bool is_near) {
    const std::size_t n = nodes_.size() - 1;
    if (shape.axes() == 0) {
      declare("float", name, fmt::format("element_of{}(0, 0, 0)", n));
      return;
    }
    declare("ivec3", name + "_shape", lengths_of(shape));
    const Indexing input = indexing_of(stored);
    const std::string radius = is_near ? integer(*options_.radius) : "";
    const std::string position =
        input.position(stored == shape ? name + "_shape" : lengths_of(stored));
    const auto define = [&](int indices, const std::string &type, const std::string &value) {
      accessors_ += fmt::format("\n{} {}(int {}) {{\n", type, name,
                                fmt::join(index_names(indices), ", int "));
      for (int axis = 0; axis < indices; ++axis) {
        const char index = static_cast<char>('i' + axis);
        const bool is_limited = is_near && axis < std::ssize(input.extents());
        if (is_limited) {
          accessors_ += fmt::format(
              "  if (indices.{1} - {0} > {2} || {0} - indices.{1} > {2}) return {3}(NAN);\n", index,
              components[axis], radius, type);
        }
        accessors_ +=
            is_limited && stored != shape
                ? fmt::format("  {} += {};\n", index, radius)
                : border_rule(index, fmt::format("{}_shape.{}", name, components[axis]), type);
      }
      accessors_ += fmt::format("  return {};\n}}\n", value);
    };
    define(shape.axes(), "float", fmt::format("element_of{}({})", n, position));
    if (has_pixels(shape)) {
      define(2, fmt::format("vec{}", shape[2]),
             fmt::format("cell_of{}(i, j).{}", n, components.substr(0, shape[2])));
    }
  }

  Engine &engine_;
  const KernelText &text_;
  Shape shape_;
  const KernelOptions &options_;
  Indexing output_;
  graph::Custom custom_;
  std::vector<NodePtr> nodes_;
  std::string globals_;
  std::string accessors_;
  std::string setup_;
};

/// A kernel that reads a picture gives one, if its shape allows.
Meaning meaning_of(const Shape &shape, const Inputs &inputs) {
  for (const Input &input : inputs) {
    const Array *array = input.operand.array();
    if (array != nullptr && array->value().meaning.kind != Meaning::Kind::numbers) {
      return array->picture() ? array->value().meaning_for(shape)
                              : array->value().meaning.derived();
    }
  }
  return {};
}

} // namespace

std::vector<std::string> index_names(int axes) {
  std::vector<std::string> names{"i", "j", "k"};
  names.resize(axes);
  return names;
}

Array kernel_node(const std::shared_ptr<Engine> &engine, const KernelText &text, const Shape &shape,
                  const Inputs &inputs, const KernelOptions &options) {
  if (options.radius.value_or(0) < 0) {
    fail("{}: expected a radius of 0 or more, got {}", text.name, *options.radius);
  }
  Surroundings surroundings(*engine, text, shape, options);
  for (const Input &input : inputs) {
    surroundings.add(input);
  }
  const NodePtr node = surroundings.finish();
  if (shape.size() > 0) {
    engine->check(*node);
  }
  return Array({engine, shape, node, nullptr, meaning_of(shape, inputs)});
}

} // namespace gpgpu::ops
