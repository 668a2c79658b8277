#pragma once

#include <gpgpu/array.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gpgpu {

namespace ops {
struct Trace;
}

/// A number inside a lambda given to `Context::generate`. It has no value on the host: arithmetic
/// on it is recorded and becomes GLSL, so `where` stands in for `if`, and `loop` for `for`. Indices
/// are integers, and stay so under `+ - * / %` with other integers, as in C++. Captured numbers
/// become uniforms: tracing the same lambda with new ones compiles nothing.
class Traced {
public:
  Traced() : Traced(0.0F) {}
  template <class Number> // NOLINTNEXTLINE(google-explicit-constructor)
  Traced(Number number) requires std::is_arithmetic_v<Number> : Traced(constant(number)) {}
  explicit Traced(std::shared_ptr<const ops::Trace> trace) : trace_(std::move(trace)) {}

  // What the operators and functions below are made of.
  using Step = std::function<std::vector<Traced>(const Traced &, const std::vector<Traced> &)>;
  static Traced index();
  static Traced constant(const Operand &number);
  static Traced read(const Array &array, const std::vector<Traced> &indices);
  static Traced apply(std::string_view operation, const std::vector<Traced> &arguments);
  static std::vector<Traced> repeat(const Traced &count, const std::vector<Traced> &state,
                                    const Step &step);
  [[nodiscard]] const std::shared_ptr<const ops::Trace> &trace() const { return trace_; }

  friend Traced operator+(const Traced &a, const Traced &b) { return apply("add", {a, b}); }
  friend Traced operator-(const Traced &a, const Traced &b) { return apply("subtract", {a, b}); }
  friend Traced operator*(const Traced &a, const Traced &b) { return apply("multiply", {a, b}); }
  friend Traced operator/(const Traced &a, const Traced &b) { return apply("divide", {a, b}); }
  friend Traced operator%(const Traced &a, const Traced &b) { return apply("remainder", {a, b}); }
  friend Traced operator-(const Traced &a) { return apply("negative", {a}); }
  friend Traced operator<(const Traced &a, const Traced &b) { return apply("less", {a, b}); }
  friend Traced operator<=(const Traced &a, const Traced &b) { return apply("less_equal", {a, b}); }
  friend Traced operator>(const Traced &a, const Traced &b) { return b < a; }
  friend Traced operator>=(const Traced &a, const Traced &b) { return b <= a; }
  friend Traced operator==(const Traced &a, const Traced &b) { return apply("equal", {a, b}); }
  friend Traced operator!=(const Traced &a, const Traced &b) { return apply("not_equal", {a, b}); }
  friend Traced operator!(const Traced &a) { return a == 0; }
  friend Traced operator&&(const Traced &a, const Traced &b) { return (a != 0) * (b != 0); }
  friend Traced operator||(const Traced &a, const Traced &b) { return !(!a && !b); }
  Traced &operator+=(const Traced &b) { return *this = *this + b; }
  Traced &operator-=(const Traced &b) { return *this = *this - b; }
  Traced &operator*=(const Traced &b) { return *this = *this * b; }
  Traced &operator/=(const Traced &b) { return *this = *this / b; }

  friend Traced abs(const Traced &x) { return apply("abs", {x}); }
  friend Traced sign(const Traced &x) { return apply("sign", {x}); }
  friend Traced floor(const Traced &x) { return apply("floor", {x}); }
  friend Traced ceil(const Traced &x) { return apply("ceil", {x}); }
  friend Traced round(const Traced &x) { return apply("round", {x}); }
  friend Traced sqrt(const Traced &x) { return apply("sqrt", {x}); }
  friend Traced exp(const Traced &x) { return apply("exp", {x}); }
  friend Traced log(const Traced &x) { return apply("log", {x}); }
  friend Traced sin(const Traced &x) { return apply("sin", {x}); }
  friend Traced cos(const Traced &x) { return apply("cos", {x}); }
  friend Traced tan(const Traced &x) { return apply("tan", {x}); }
  friend Traced asin(const Traced &x) { return apply("asin", {x}); }
  friend Traced acos(const Traced &x) { return apply("acos", {x}); }
  friend Traced atan(const Traced &x) { return apply("atan", {x}); }
  friend Traced tanh(const Traced &x) { return apply("tanh", {x}); }
  friend Traced isnan(const Traced &x) { return apply("isnan", {x}); }
  friend Traced atan2(const Traced &y, const Traced &x) { return apply("atan2", {y, x}); }
  friend Traced hypot(const Traced &a, const Traced &b) { return apply("hypot", {a, b}); }
  friend Traced pow(const Traced &x, const Traced &y) { return apply("pow", {x, y}); }
  friend Traced mod(const Traced &x, const Traced &y) { return apply("mod", {x, y}); }
  friend Traced minimum(const Traced &a, const Traced &b) { return apply("minimum", {a, b}); }
  friend Traced maximum(const Traced &a, const Traced &b) { return apply("maximum", {a, b}); }
  friend Traced clip(const Traced &x, const Traced &low, const Traced &high) {
    return minimum(maximum(x, low), high);
  }
  friend Traced where(const Traced &condition, const Traced &a, const Traced &b) {
    return apply("where", {condition, a, b});
  }

private:
  std::shared_ptr<const ops::Trace> trace_;
};

template <class... Indices> Traced Array::operator()(const Indices &...indices) const {
  return Traced::read(*this, {Traced(indices)...});
}

/// `state = step(n, state)` for n from 0 to `count` - 1, on the device. The state is a float:
///
///     loop(inner, 0.0f, [&](auto n, auto sum) { return sum + a(y, n) * b(n, x); })
template <class Step> Traced loop(const Traced &count, const Traced &state, Step step) {
  return Traced::repeat(count, {state}, [&](const Traced &n, const std::vector<Traced> &now) {
    return std::vector<Traced>{step(n, now.front())};
  })[0];
}

/// The same with several floats of state.
template <std::size_t N, class Step>
std::array<Traced, N> loop(const Traced &count, const std::array<Traced, N> &state, Step step) {
  const auto to_array = [](const std::vector<Traced> &values) {
    std::array<Traced, N> array;
    std::copy(values.begin(), values.end(), array.begin());
    return array;
  };
  return to_array(Traced::repeat(count, {state.begin(), state.end()},
                                 [&](const Traced &n, const std::vector<Traced> &now) {
                                   const std::array<Traced, N> next = step(n, to_array(now));
                                   return std::vector<Traced>(next.begin(), next.end());
                                 }));
}

} // namespace gpgpu
