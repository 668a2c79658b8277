#include "ops/custom/trace.hpp"

#include "core/fail.hpp"
#include "ops/array/functions.hpp"
#include "shader/tokens.hpp"

#include <algorithm>
#include <map>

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

/// The operations whose result is exact on integers of any size, in a, b and c.
std::string_view on_integers(std::string_view operation) {
  static const std::map<std::string_view, std::string_view> table{
      {"add", "a + b"},
      {"subtract", "a - b"},
      {"multiply", "a * b"},
      {"divide", "truncated_quotient(a, b)"},
      {"remainder", "a - b * truncated_quotient(a, b)"},
      {"mod", "b < 0 ? -remainder(-a, -b) : remainder(a, b)"},
      {"negative", "-a"},
      {"abs", "a < 0 ? -a : a"},
      {"minimum", "a < b ? a : b"},
      {"maximum", "a < b ? b : a"},
      {"less", "int(a < b)"},
      {"less_equal", "int(a <= b)"},
      {"equal", "int(a == b)"},
      {"not_equal", "int(a != b)"},
      {"where", "float(a) != 0.0 ? b : c"}};
  const auto found = table.find(operation);
  return found == table.end() ? "" : found->second;
}

} // namespace

Traced Traced::index() { return recorded({.kind = Kind::variable, .is_integer = true}); }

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
  if (const std::string_view exact = on_integers(operation); all_integers && !exact.empty()) {
    return recorded({.kind = Kind::apply,
                     .is_integer = true,
                     .arguments = arguments,
                     .glsl = std::string(exact)});
  }
  const ops::Elementwise &row = ops::elementwise_named(operation);
  const std::string glsl = shading::applied(row.glsl, {"vec4(a)", "vec4(b)", "vec4(c)"});
  return recorded(
      {.kind = Kind::apply,
       .is_integer = row.gives_truth(),
       .arguments = arguments,
       .glsl = fmt::format(fmt::runtime(row.gives_truth() ? "int({}.x)" : "({}).x * ONE"), glsl)});
}

std::vector<Traced> Traced::repeat(const Traced &count, const std::vector<Traced> &state,
                                   const Step &step) {
  const Traced counter = index();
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
