#include "ops/array/functions.hpp"

#include "core/fail.hpp"

#include <gpgpu/elementwise.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gpgpu {
namespace ops {
namespace {

// "b * ONE" keeps the compiler from assuming that x - x is 0, x / x is 1 or x == x.
// clang-format off
constexpr auto table = std::to_array<Elementwise>({
    {"add", "a, b", "a + b", "The sum.", "0.7 1.1 1.5", "+"},
    {"subtract", "a, b", "a - b * ONE", "The difference.", "-0.3 0.1 0.5", "-"},
    {"multiply", "a, b", "a * b", "The product, element by element.", "0.1 0.3 0.5", "*"},
    {"divide", "a, b", "a / (b * ONE)", "The quotient.", "0.4 1.2 2", "/"},
    {"negative", "x", "-a", "The same as -x.", "-0.2 -0.6 -1"},
    {"less", "a, b", "vec4(lessThan(a, b))", "1 where a is less than b, else 0.", "1 0 0", "<"},
    {"less_equal", "a, b", "vec4(lessThanEqual(a, b * ONE))", "1 where a is at most b, else 0.", "1 0 0", "<="},
    {"greater", "a, b", "vec4(greaterThan(a, b))", "1 where a is more than b, else 0.", "0 1 1", ">"},
    {"greater_equal", "a, b", "vec4(greaterThanEqual(a, b * ONE))", "1 where a is at least b, else 0.", "0 1 1", ">="},
    {"equal", "a, b", "vec4(equal(a, b * ONE))", "1 where a equals b, else 0.", "0 0 0", "=="},
    {"not_equal", "a, b", "vec4(notEqual(a, b * ONE))", "1 where a differs from b, else 0.", "1 1 1", "!="},
    {"pow", "x, y", "power(a, b)", "x to the power y.", "0.447214 0.774597 1", "**"},
    {"mod", "x, y", "modulo(a, b)", "The remainder of x / y, with the sign of y.", "0.2 0.1 0", "%"},
    {"abs", "x", "abs(a)", "The magnitude.", "0.2 0.6 1"},
    {"sign", "x", "keep_nan(a, sign(a))", "-1, 0 or 1.", "1 1 1"},
    {"floor", "x", "floor(a)", "Rounds down.", "0 0 1"},
    {"ceil", "x", "ceil(a)", "Rounds up.", "1 1 1"},
    {"round", "x", "round_to_even(a)", "Rounds to nearest, halves to even.", "0 1 1"},
    {"sqrt", "x", "square_root(a)", "The square root.", "0.447214 0.774597 1"},
    {"exp", "x", "exponential(a)", "e to the power x.", "1.2214 1.82212 2.71828"},
    {"log", "x", "logarithm(a)", "The natural logarithm.", "-1.60944 -0.510826 0"},
    {"sin", "x", "sine(a)", "The sine of radians.", "0.198669 0.564642 0.841471"},
    {"cos", "x", "cosine(a)", "The cosine of radians.", "0.980067 0.825336 0.540302"},
    {"tan", "x", "sine(a) / cosine(a)", "The tangent of radians.", "0.20271 0.684137 1.55741"},
    {"asin", "x", "arctangent(a, other_leg(a))", "The angle with this sine.", "0.201358 0.643501 1.5708"},
    {"acos", "x", "arctangent(other_leg(a), a)", "The angle with this cosine.", "1.36944 0.927295 0"},
    {"atan", "x", "arctangent(a, vec4(1.0))", "The angle with this tangent.", "0.197396 0.54042 0.785398"},
    {"atan2", "y, x", "arctangent(a, b)", "The angle of the point (x, y), from -pi to pi.", "0.380506 0.876058 1.10715"},
    {"hypot", "a, b", "hypotenuse(a, b)", "sqrt(a * a + b * b), without overflow.", "0.538516 0.781025 1.11803"},
    {"tanh", "x", "hyperbolic_tangent(a)", "The hyperbolic tangent.", "0.197375 0.53705 0.761594"},
    {"isnan", "x", "vec4(is_nan(a))", "1 where x is NaN, else 0.", "0 0 0"},
    {"minimum", "a, b", "minimum(a, b)", "The smaller of each pair; NaN wins.", "0.2 0.5 0.5"},
    {"maximum", "a, b", "maximum(a, b)", "The larger of each pair; NaN wins.", "0.5 0.6 1"},
    {"clip", "x, low, high", "minimum(maximum(a, b), c)", "Keeps x between low and high.", "0.5 0.6 0.75"},
    {"where", "condition, a, b", "choose(notEqual(a, vec4(0.0)), b, c)", "a where the condition is not 0, else b.", "0.5 0.5 0.5"},
});
// clang-format on

/// A device without float32 cannot tell on which side of a threshold a level lies that is right at
/// it. The threshold moves to half way between two levels, with each level on the same side as
/// before.
std::vector<Operand> between_levels(std::string_view name, std::vector<Operand> operands) {
  const bool is_ordering = name.starts_with("less") || name.starts_with("greater");
  const Array *x = operands[0].array();
  if (!is_ordering || x == nullptr || operands[1].array() != nullptr ||
      x->value().engine->capabilities().float_work ||
      x->value().node->bounds().values != Bounds::Values::levels ||
      std::isnan(operands[1].number())) {
    return operands;
  }
  const bool ties_are_below = name == "greater" || name == "less_equal";
  const auto is_below = [&](float level) {
    return level < operands[1].number() || (ties_are_below && level == operands[1].number());
  };
  int below = 0;
  while (below < 256 && is_below(static_cast<float>(below) * (1.0F / 255))) {
    ++below;
  }
  operands[1] = (below - 0.5) / 255;
  return operands;
}

} // namespace

std::span<const Elementwise> elementwise_operations() { return table; }

const Elementwise &elementwise_named(std::string_view name) {
  const auto *const found = std::find_if(table.begin(), table.end(),
                                         [&](const Elementwise &row) { return row.name == name; });
  if (found == table.end()) {
    fail("there is no element-wise operation '{}'", name);
  }
  return *found;
}

Array elementwise(std::string_view name, const std::vector<Operand> &operands) {
  const auto is_complex = [](const Operand &x) {
    return x.array() != nullptr && x.array()->is_complex();
  };
  if (std::any_of(operands.begin(), operands.end(), is_complex)) {
    return complex_elementwise(name, operands);
  }
  const Elementwise &row = elementwise_named(name);
  Array result =
      map({std::string(row.name), std::string(row.glsl)}, between_levels(name, operands));
  if (!row.gives_truth() || !result.value().meaning.is_levels()) {
    return result;
  }
  return Array(result.value().sibling(result.shape(), result.value().node));
}

} // namespace ops

using ops::elementwise;

Array operator+(const Operand &a, const Operand &b) { return elementwise("add", {a, b}); }
Array operator-(const Operand &a, const Operand &b) { return elementwise("subtract", {a, b}); }
Array operator*(const Operand &a, const Operand &b) { return elementwise("multiply", {a, b}); }
Array operator/(const Operand &a, const Operand &b) { return elementwise("divide", {a, b}); }
Array operator-(const Array &x) { return elementwise("negative", {x}); }
Array operator<(const Operand &a, const Operand &b) { return elementwise("less", {a, b}); }
Array operator<=(const Operand &a, const Operand &b) { return elementwise("less_equal", {a, b}); }
Array operator>(const Operand &a, const Operand &b) { return elementwise("greater", {a, b}); }
Array operator>=(const Operand &a, const Operand &b) {
  return elementwise("greater_equal", {a, b});
}
Array operator==(const Operand &a, const Operand &b) { return elementwise("equal", {a, b}); }
Array operator!=(const Operand &a, const Operand &b) { return elementwise("not_equal", {a, b}); }
Array abs(const Array &x) { return elementwise("abs", {x}); }
Array sign(const Array &x) { return elementwise("sign", {x}); }
Array floor(const Array &x) { return elementwise("floor", {x}); }
Array ceil(const Array &x) { return elementwise("ceil", {x}); }
Array round(const Array &x) { return elementwise("round", {x}); }
Array sqrt(const Array &x) { return elementwise("sqrt", {x}); }
Array exp(const Array &x) { return elementwise("exp", {x}); }
Array log(const Array &x) { return elementwise("log", {x}); }
Array sin(const Array &x) { return elementwise("sin", {x}); }
Array cos(const Array &x) { return elementwise("cos", {x}); }
Array tan(const Array &x) { return elementwise("tan", {x}); }
Array asin(const Array &x) { return elementwise("asin", {x}); }
Array acos(const Array &x) { return elementwise("acos", {x}); }
Array atan(const Array &x) { return elementwise("atan", {x}); }
Array tanh(const Array &x) { return elementwise("tanh", {x}); }
Array isnan(const Array &x) { return elementwise("isnan", {x}); }
Array atan2(const Operand &y, const Operand &x) { return elementwise("atan2", {y, x}); }
Array hypot(const Operand &a, const Operand &b) { return elementwise("hypot", {a, b}); }
Array pow(const Operand &x, const Operand &y) { return elementwise("pow", {x, y}); }
Array mod(const Operand &x, const Operand &y) { return elementwise("mod", {x, y}); }
Array minimum(const Operand &a, const Operand &b) { return elementwise("minimum", {a, b}); }
Array maximum(const Operand &a, const Operand &b) { return elementwise("maximum", {a, b}); }
Array clip(const Operand &x, const Operand &low, const Operand &high) {
  return elementwise("clip", {x, low, high});
}
Array where(const Operand &condition, const Operand &a, const Operand &b) {
  return elementwise("where", {condition, a, b});
}

} // namespace gpgpu
