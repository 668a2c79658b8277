#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/ordering.hpp>

#include <bit>
#include <cmath>

namespace gpgpu {
namespace {

using ops::NodePtr;

constexpr std::size_t steps_in_a_pass = 2;

Count power_of_two_from(Count n) {
  return static_cast<Count>(std::bit_ceil(static_cast<std::uint64_t>(n)));
}

/// A range that holds each position of `range` with the bits of `mask` flipped.
Range flipped(Range range, Count mask, Count length) {
  const Count block = power_of_two_from((range.begin ^ range.last()) + 1);
  const Count first = (range.begin ^ mask) & -block;
  return mask == 0 ? range : touched({first, first + block}, length, Border::edge);
}

/// A bitonic network over the cells of a grid in row-major order. It sorts each run of `run` cells,
/// a power of two. A cell is four numbers, or one record if the grid has pixels.
class Network {
public:
  Network(ops::Engine &engine, const Grid &grid, Count run)
      : engine_(engine), grid_(grid), run_(run) {}

  [[nodiscard]] NodePtr sorted(NodePtr node) const {
    for (Count block = grid_.has_pixels() ? 2 : 1; block <= run_; block *= 2) {
      std::vector<Count> strides;
      for (Count stride = block / 2; stride > 0; stride /= 2) {
        strides.push_back(stride);
      }
      std::span<const Count> rest = strides;
      do {
        const std::size_t steps = rest.empty() ? 0 : (rest.size() - 1) % steps_in_a_pass + 1;
        node = pass(node, block, rest.first(steps), steps == rest.size());
        rest = rest.subspan(steps);
      } while (!rest.empty());
    }
    return node;
  }

private:
  [[nodiscard]] Point as_point(Count stride) const {
    const Count width = grid_.cells().x;
    return stride < width ? Point{stride, 0} : Point{0, stride / width};
  }

  /// The stride in cells and rows, then its reciprocal.
  void append(std::vector<float> &numbers, Count stride) const {
    const auto x = static_cast<float>(as_point(stride).x);
    const auto y = static_cast<float>(as_point(stride).y);
    numbers.insert(numbers.end(), {x, y, x > 0 ? 1 / x : 0, y > 0 ? 1 / y : 0});
  }

  /// Input n is read at this cell's partner under the steps in the bits of n.
  [[nodiscard]] std::string glsl(std::size_t steps, bool ends_block) const {
    std::string text =
        "vec4 pixel(int row, int cell) {\n  vec2 at = vec2(cell, row);\n"
        "  float descending = bit_of(at, numbers[0].zw);\n  ivec2 at0 = ivec2(cell, row);\n"
        "  vec4 v0 = cell_of0(row, cell);\n";
    for (std::size_t step = 0; step < steps; ++step) {
      text += fmt::format("  float bit{0} = bit_of(at, numbers[{1}].zw);\n"
                          "  ivec2 jump{0} = ivec2(numbers[{1}].xy * (1.0 - 2.0 * bit{0}));\n",
                          step, step + 1);
      for (std::size_t from = 0, to = std::size_t{1} << step; from < std::size_t{1} << step;
           ++from, ++to) {
        text += fmt::format(
            "  ivec2 at{0} = at{1} + jump{2};\n  vec4 v{0} = cell_of{0}(at{0}.y, at{0}.x);\n", to,
            from, step);
      }
    }
    for (std::size_t step = 0; step < steps; ++step) {
      for (std::size_t own = 0; own < std::size_t{1} << steps; own += std::size_t{2} << step) {
        text += fmt::format("  v{0} = kept_{1}(v{0}, v{2}, vec4(float(bit{3} == descending)));\n",
                            own, grid_.has_pixels() ? "record" : "number",
                            own + (std::size_t{1} << step), step);
      }
    }
    return text + (ends_block && !grid_.has_pixels() ? "  return sorted_cell(v0, descending);\n}\n"
                                                     : "  return v0;\n}\n");
  }

  /// Blocks are sorted up and down in turn, until they are whole runs.
  [[nodiscard]] NodePtr pass(const NodePtr &node, Count block, std::span<const Count> strides,
                             bool ends_block) const {
    graph::Custom step{.name = "sort"};
    step.code.glsl = glsl(strides.size(), ends_block);
    step.code.whole_pixels = true;
    append(step.code.numbers, block < run_ ? block : 0);
    std::vector<Point> masks{{}};
    for (const Count stride : strides) {
      append(step.code.numbers, stride);
      for (const Point mask : std::vector(masks)) {
        masks.push_back({mask.x | as_point(stride).x, mask.y | as_point(stride).y});
      }
    }
    for (const Point mask : masks) {
      step.reaches.push_back(
          {"x", [mask, all = grid_.cells()](Rect cells) {
             return Rect{flipped(cells.x, mask.x, all.x), flipped(cells.y, mask.y, all.y)};
           }});
    }
    return ops::custom(engine_, grid_, std::move(step), std::vector(masks.size(), node));
  }

  ops::Engine &engine_;
  Grid grid_;
  Count run_;
};

/// Pads each line with NaN to a power of two, lays them end to end, and undoes that after
/// `arrange`.
template <class Arrange>
Array along_lines(std::string_view operation, const Array &given, int axis, Arrange arrange) {
  const Array x = ops::colours_of(given);
  ops::expect_real(operation, x);
  axis = ops::axis_of(operation, x.shape(), axis);
  const ops::Value lines = ops::lines_along(x, axis).value();
  if (x.size() == 0) {
    return ops::plain(x, x.shape());
  }
  ops::Engine &engine = *lines.engine;
  const Count count = lines.shape[0];
  const Count length = lines.shape[1];
  const Count run = power_of_two_from(std::max<Count>(length, lanes));
  const Grid grid = ops::grid_of({count * run}, engine.capabilities());
  const ops::Walk padded{
      .length = run, .stride = 1, .extent = length, .border = Border::zero, .fill = NAN};
  NodePtr node =
      arrange(engine,
              run == length ? ops::regrid(engine, lines.node, grid)
                            : ops::gather(engine, lines.node, {{count, length}, padded}, grid),
              run);
  if (run != length) {
    node =
        ops::gather(engine, node, {{count, run}, {length, 1}},
                    ops::grid_of(count == 1 ? Shape{length} : lines.shape, engine.capabilities()));
  }
  return ops::from_lines(Array(lines.sibling(lines.shape, node)), x.shape(), axis);
}

} // namespace

Array sort(const Array &x, int axis) {
  ops::Value result =
      along_lines("sort", x, axis, [](ops::Engine &engine, const NodePtr &keys, Count run) {
        return Network(engine, keys->grid(), run / lanes).sorted(keys);
      }).value();
  result.meaning = x.value().meaning_for(result.shape);
  return Array(std::move(result));
}

Array argsort(const Array &x, int axis) {
  ops::expect_exact_indices("argsort", x.shape()[ops::axis_of("argsort", x.shape(), axis)]);
  return along_lines("argsort", x, axis, [](ops::Engine &engine, const NodePtr &keys, Count run) {
    const Grid &grid = keys->grid();
    const NodePtr spread = ops::first_channel(engine, "argsort", keys, 2);
    shading::CustomCode code{
        .glsl = "vec4 pixel(int row, int cell) {\n"
                "  int index = remainder(row * integers[0].x + cell, integers[0].y);\n"
                "  return vec4(cell_of0(row, cell).x, vec3(index));\n}\n",
        .whole_pixels = true,
        .integers = {static_cast<int>(grid.columns), static_cast<int>(run)}};
    const NodePtr records = ops::custom(engine, spread->grid(),
                                        {.name = "argsort",
                                         .code = std::move(code),
                                         .reaches = {ops::same_cells()},
                                         .counts_elements = true},
                                        {spread});
    return ops::view(engine, grid, "argsort",
                     {.row = {shading::same_row},
                      .column = {shading::same_column(grid)},
                      .channel = {.offset = 1}},
                     Network(engine, spread->grid(), run).sorted(records));
  });
}

} // namespace gpgpu
