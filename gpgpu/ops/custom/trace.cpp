#include "ops/custom/trace.hpp"

#include "core/fail.hpp"
#include "ops/array/functions.hpp"

#include <algorithm>

namespace gpgpu {
namespace {

using Kind = ops::Trace::Kind;

constexpr int deepest_trace = 1000;

Traced recorded(ops::Trace trace) {
  for (const Traced &argument : trace.arguments) {
    trace.depth = std::max(trace.depth, argument.trace()->depth + 1);
  }
  if (trace.depth > deepest_trace) {
    fail(
        "generate: the lambda chains more than {} steps; a C++ loop is unrolled, and loop() is not",
        deepest_trace);
  }
  return Traced(std::make_shared<ops::Trace>(std::move(trace)));
}

bool is_integer(const Traced &x) { return x.trace()->is_integer; }

bool keeps_integers(std::string_view operation) {
  constexpr std::array names{"add", "subtract", "multiply", "divide", "remainder", "negative",
                             "abs", "minimum",  "maximum",  "mod",    "where"};
  return std::find(names.begin(), names.end(), operation) != names.end();
}

} // namespace

Traced Traced::index(int axis) {
  return recorded(
      {.kind = Kind::index, .is_integer = true, .number = static_cast<std::size_t>(axis)});
}

Traced Traced::constant(const Operand &number) {
  return recorded(
      {.kind = Kind::constant, .is_integer = number.integer() != nullptr, .operand = number});
}

Traced Traced::read(const Array &array, const std::vector<Traced> &indices) {
  if (std::ssize(indices) != array.shape().axes()) {
    fail("generate: expected {} indices for shape {}, got {}", array.shape().axes(), array.shape(),
         indices.size());
  }
  return recorded({.kind = Kind::read, .arguments = indices, .operand = array});
}

Traced Traced::apply(std::string_view operation, const std::vector<Traced> &arguments) {
  const bool all_integers =
      std::all_of(arguments.begin() + (operation == "where" ? 1 : 0), arguments.end(), is_integer);
  if (operation == "remainder" && !all_integers) {
    fail("generate: % takes integers; for other numbers there is mod");
  }
  const bool is_truth = operation != "remainder" && ops::elementwise_named(operation).gives_truth();
  return recorded({.kind = Kind::apply,
                   .is_integer = is_truth || (all_integers && keeps_integers(operation)),
                   .arguments = arguments,
                   .operation = std::string(operation)});
}

std::vector<Traced> Traced::repeat(const Traced &count, const std::vector<Traced> &state,
                                   const Step &step) {
  const Traced counter = recorded({.kind = Kind::variable, .is_integer = true});
  std::vector<Traced> variables(state.size());
  std::generate(variables.begin(), variables.end(),
                [] { return recorded({.kind = Kind::variable}); });
  const std::vector<Traced> next = step(counter, variables);
  ops::Trace loop{.kind = Kind::loop, .arguments = {count, counter}};
  for (std::size_t part = 0; part < state.size(); ++part) {
    loop.arguments.insert(loop.arguments.end(), {state[part], variables[part], next[part]});
  }
  const Traced whole = recorded(std::move(loop));
  std::vector<Traced> parts;
  for (std::size_t part = 0; part < state.size(); ++part) {
    parts.push_back(recorded({.kind = Kind::part, .arguments = {whole}, .number = part}));
  }
  return parts;
}

} // namespace gpgpu
