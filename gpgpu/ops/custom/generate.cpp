#include "core/fail.hpp"
#include "ops/custom/kernel_node.hpp"
#include "ops/custom/trace.hpp"
#include "shader/tokens.hpp"
#include "shader/user_code.hpp"

#include <gpgpu/context.hpp>

#include <fmt/ranges.h>

#include <map>

namespace gpgpu {
namespace {

using Kind = ops::Trace::Kind;
using Names = std::vector<std::string>;

/// Writes a trace as the body of a kernel.
class Transcript {
public:
  Transcript(const std::vector<Traced> &indices, const Traced &element) {
    for (std::size_t axis = 0; axis < indices.size(); ++axis) {
      blocks_.back()[indices[axis].trace().get()] = ops::index_names(Shape::max_axes)[axis];
    }
    line(fmt::format("return result({});", name_of(element)));
  }

  [[nodiscard]] ops::KernelText text() const {
    return {.name = "generate", .functions = {}, .body = body_, .loops = loops_};
  }
  [[nodiscard]] const Inputs &inputs() const { return inputs_; }

private:
  void line(std::string_view text) {
    body_.append(2 * blocks_.size(), ' ').append(text).append("\n");
  }

  std::string fresh_name() { return fmt::format("t{}", variables_++); }

  std::string let(bool is_integer, std::string_view value) {
    std::string name = fresh_name();
    line(fmt::format("{} {} = {};", is_integer ? "int" : "float", name, value));
    return name;
  }

  std::string input(const void *identity, const Operand &operand) {
    const auto [entry, is_new] = input_names_.try_emplace(
        identity,
        fmt::format("{}{}", operand.array() != nullptr ? "array" : "number", inputs_.size()));
    if (is_new) {
      inputs_.push_back({entry->second, operand});
    }
    return shading::user_name(entry->second);
  }

  // NOLINTBEGIN(misc-no-recursion): the depth of a trace is limited.
  std::string name_of(const Traced &value) {
    for (const auto &block : blocks_) {
      if (const auto found = block.find(value.trace().get()); found != block.end()) {
        return found->second;
      }
    }
    std::string name = write(*value.trace());
    return blocks_.back()[value.trace().get()] = name;
  }

  Names names_of(const std::vector<Traced> &values, std::string_view type) {
    Names names;
    for (const Traced &value : values) {
      names.push_back(type.empty() ? name_of(value) : fmt::format("{}({})", type, name_of(value)));
    }
    return names;
  }

  std::string write(const ops::Trace &trace) {
    switch (trace.kind) {

    case Kind::constant: return input(&trace, trace.operand);
    case Kind::read: {
      const std::string array = input(&trace.operand.array()->value(), trace.operand);
      const Names indices = names_of(trace.arguments, "int");
      return indices.empty() ? array
                             : let(false, fmt::format("{}({})", array, fmt::join(indices, ", ")));
    }
    case Kind::apply:
      return let(trace.is_integer, shading::applied(trace.glsl, names_of(trace.arguments, "")));
    case Kind::loop: return loop(trace.arguments);
    case Kind::part: return fmt::format("{}_{}", name_of(trace.arguments[0]), trace.number);
    case Kind::variable: break;
    }
    fail("generate: an index of another lambda, or the counter or state of a loop(), is used "
         "outside it");
  }

  std::string loop(const std::vector<Traced> &arguments) {
    loops_ = true;
    std::string name = fresh_name();
    std::map<const ops::Trace *, std::string> inside{{arguments[1].trace().get(), name}};
    std::vector<Traced> next;
    for (std::size_t at = 2; at < arguments.size(); at += 3) {
      const std::string part = fmt::format("{}_{}", name, next.size());
      line(fmt::format("float {} = float({});", part, name_of(arguments[at])));
      inside[arguments[at + 1].trace().get()] = part;
      next.push_back(arguments[at + 2]);
    }
    line(fmt::format("LOOP({}, int({})) {{", name, name_of(arguments[0])));
    blocks_.push_back(std::move(inside));
    Names values = names_of(next, "float");
    for (std::string &value : values) { // All are read before any is written.
      value = let(false, value);
    }
    for (std::size_t part = 0; part < values.size(); ++part) {
      line(fmt::format("{}_{} = {};", name, part, values[part]));
    }
    blocks_.pop_back();
    line("}");
    return name;
  }
  // NOLINTEND(misc-no-recursion)

  std::string body_;
  bool loops_ = false;
  Inputs inputs_;
  std::map<const void *, std::string> input_names_;
  std::vector<std::map<const ops::Trace *, std::string>> blocks_{1};
  int variables_ = 0;
};

} // namespace

Array Context::generate_traced(const Shape &shape, const std::vector<Traced> &indices,
                               const Traced &element, const KernelOptions &options) const {
  if (std::ssize(indices) != shape.axes()) {
    fail("generate: expected a lambda with {} indices for shape {}, got one with {}", shape.axes(),
         shape, indices.size());
  }
  const Transcript transcript(indices, element);
  return ops::kernel_node(engine_, transcript.text(), shape, transcript.inputs(), options);
}

} // namespace gpgpu
