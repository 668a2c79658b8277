#include "support/device.hpp"

#include <cmath>
#include <complex>

using namespace test;

namespace {

const Floats &corners() {
  static const Floats values{0,       -0.0F, 1,  -1,   0.5F, -0.5F, 1.5F,  2.5F,     -2.5F,
                             2,       -2,    3,  -9,   0.3F, 0.99F, 1.01F, 1e-6F,    -1e-3F,
                             1.0001F, 7.25F, 40, -100, 1000, inf,   -inf,  test::nan};
  return values;
}

/// Each value is within a tolerance of its own size, or of `floor` if that is more.
void check_each(const Array &actual, const Host &expected, double tolerance, double floor = 1e-32) {
  const Floats values = actual.to_vector();
  REQUIRE(values.size() == expected.values.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    const auto want = static_cast<float>(expected.values[at]);
    const float got = values[at];
    const bool is_right =
        std::isfinite(want)
            ? std::abs(got - want) <= tolerance * std::max<double>(std::abs(want), floor)
            : same_bits({got}, {want});
    if (!is_right) {
      FAIL_CHECK("row " << at / corners().size() << ", column " << at % corners().size()
                        << ": expected " << want << ", got " << got);
    }
  }
}

void check_unary(const char *name, Array (*function)(const Array &), double (*reference)(double),
                 double tolerance, double floor = 1e-32) {
  INFO(name);
  Floats values = corners();
  for (const double value : Host::random({200}, -4, 4).values) {
    values.push_back(static_cast<float>(value));
  }
  check_each(function(vector_of(values)),
             Host::made({values.size()}, [&](Indices at) { return reference(values[at[0]]); }),
             tolerance, floor);
}

void check_binary(const char *name,
                  Array (*function)(const gpgpu::Operand &, const gpgpu::Operand &),
                  double (*reference)(double, double), double tolerance) {
  INFO(name);
  const Array x = vector_of(corners());
  const Count size = x.size();
  check_each(function(reshape(x, {size, 1}), x),
             Host::made({size, size},
                        [&](Indices at) { return reference(corners()[at[0]], corners()[at[1]]); }),
             tolerance);
}

double python_mod(double a, double b) {
  const double rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

double truth(bool value) { return value ? 1 : 0; }

} // namespace

TEST_CASE("functions of one argument agree with the C library, at their corners too") {
  check_unary("abs", gpgpu::abs, std::fabs, 0);
  check_unary(
      "sign", gpgpu::sign,
      [](double x) { return x == 0 || std::isnan(x) ? x : std::copysign(1, x); }, 0);
  check_unary("floor", gpgpu::floor, std::floor, 0);
  check_unary("ceil", gpgpu::ceil, std::ceil, 0);
  check_unary("round", gpgpu::round, std::nearbyint, 0);
  check_unary(
      "isnan", gpgpu::isnan, [](double x) { return truth(std::isnan(x)); }, 0);
  check_unary("sqrt", gpgpu::sqrt, std::sqrt, 3e-7);
  check_unary("exp", gpgpu::exp, std::exp, 5e-6);
  check_unary("log", gpgpu::log, std::log, 2e-6);
  check_unary("sin", gpgpu::sin, std::sin, 1e-6, 1);
  check_unary("cos", gpgpu::cos, std::cos, 1e-6, 1);
  check_unary("tan", gpgpu::tan, std::tan, 1e-5, 1);
  check_unary("asin", gpgpu::asin, std::asin, 1e-6);
  check_unary("acos", gpgpu::acos, std::acos, 1e-6);
  check_unary("atan", gpgpu::atan, std::atan, 1e-6);
  check_unary("tanh", gpgpu::tanh, std::tanh, 1e-6);
}

TEST_CASE("functions of two arguments agree with NumPy, at their corners too") {
  check_binary(
      "+", gpgpu::operator+, [](double a, double b) { return a + b; }, 0);
  check_binary(
      "-", gpgpu::operator-, [](double a, double b) { return a - b; }, 0);
  check_binary(
      "*", gpgpu::operator*, [](double a, double b) { return a * b; }, 0);
  check_binary(
      "/", gpgpu::operator/, [](double a, double b) { return a / b; }, 0);
  check_binary(
      "<", gpgpu::operator<, [](double a, double b) { return truth(a < b); }, 0);
  check_binary(
      "<=", gpgpu::operator<=, [](double a, double b) { return truth(a <= b); }, 0);
  check_binary(
      ">", gpgpu::operator>, [](double a, double b) { return truth(a > b); }, 0);
  check_binary(
      ">=", gpgpu::operator>=, [](double a, double b) { return truth(a >= b); }, 0);
  check_binary(
      "==", gpgpu::operator==, [](double a, double b) { return truth(a == b); }, 0);
  check_binary(
      "!=", gpgpu::operator!=, [](double a, double b) { return truth(a != b); }, 0);
  check_binary(
      "minimum", gpgpu::minimum, [](double a, double b) { return a < b || std::isnan(a) ? a : b; },
      0);
  check_binary(
      "maximum", gpgpu::maximum, [](double a, double b) { return a > b || std::isnan(a) ? a : b; },
      0);
  check_binary("mod", gpgpu::mod, python_mod, 0);
  check_binary("pow", gpgpu::pow, std::pow, 1e-5);
  check_binary("atan2", gpgpu::atan2, std::atan2, 1e-6);
  check_binary("hypot", gpgpu::hypot, std::hypot, 3e-7);
}

TEST_CASE("results that users expect to be exact are exact", "[smoke]") {
  CHECK(same_bits(pow(vector_of({-2, -2, -9, 0, 3}), vector_of({3, 2, 0.5F, 0, 2})).to_vector(),
                  {-8, 4, test::nan, 1, 9}));
  CHECK(tanh(vector_of({-100, 0, 100})).to_vector() == Floats{-1, 0, 1});
  CHECK(mod(vector_of({1e9F, 1e30F, -1e9F}), 7).to_vector() == Floats{6, 1, 1});
  CHECK(round(vector_of({0.49999997F, 8388609})).to_vector() == Floats{0, 8388609});
  CHECK(clip(vector_of({-1, 0.5F, 2}), 0, 1).to_vector() == Floats{0, 0.5F, 1});
  CHECK(where(vector_of({0, 2, test::nan}), 1, inf).to_vector() == Floats{inf, 1, 1});
}

TEST_CASE("large angles keep their sine") {
  const Host x = Host::made(
      {120}, [](Indices at) { return static_cast<float>(1001 * std::pow(-1.97, at[0])); });
  CHECK(error(sin(x.on(gpu())),
              Host::made(x.shape, [&](Indices at) { return std::sin(x.at(at)); })) < 5e-6);
}

TEST_CASE("the compiler does not simplify what NumPy would not") {
  const Array x = vector_of({inf, test::nan, 1e8F, 0});
  CHECK(same_bits((x - x).to_vector(), {test::nan, test::nan, 0, 0}));
  CHECK(same_bits((x / x).to_vector(), {test::nan, test::nan, 1, test::nan}));
  CHECK(same_bits((x * 0).to_vector(), {test::nan, test::nan, 0, 0}));
  CHECK(same_bits(((x + 1) - x).to_vector(), {test::nan, test::nan, 0, 1}));
  CHECK((x == x).to_vector() == Floats{1, 0, 1, 1});
}

TEST_CASE("broadcasting is NumPy's") {
  using Case = std::array<Shape, 3>;
  const Case shapes = GENERATE(
      Case{{{}, {5}, {5}}}, Case{{{1}, {1500}, {1500}}}, Case{{{63, 257}, {257}, {63, 257}}},
      Case{{{63, 1}, {1, 65}, {63, 65}}}, Case{{{3, 1100}, {1100}, {3, 1100}}},
      Case{{{1100, 1}, {3}, {1100, 3}}}, Case{{{5, 63, 3}, {3}, {5, 63, 3}}},
      Case{{{5, 63, 3}, {63, 1}, {5, 63, 3}}}, Case{{{5, 1, 1}, {7, 4}, {5, 7, 4}}},
      Case{{{5, 63, 1}, {2}, {5, 63, 2}}}, Case{{{3, 5, 63}, {5, 63}, {3, 5, 63}}},
      Case{{{3, 1, 7}, {5, 1}, {3, 5, 7}}}, Case{{{3, 5, 7}, {3, 5, 1}, {3, 5, 7}}},
      Case{{{3, 1, 1}, {5, 1}, {3, 5, 1}}}, Case{{{0, 3}, {3}, {0, 3}}});
  CAPTURE(shapes[0], shapes[1]);
  const Host a = Host::random(shapes[0]);
  const Host b = Host::random(shapes[1], -1, 1, 2);
  CHECK(error(a.on(gpu()) - b.on(gpu()), Host::made(shapes[2], [&](Indices at) {
                return static_cast<float>(a.broadcast(shapes[2], at) - b.broadcast(shapes[2], at));
              })) == 0);
}

TEST_CASE("shapes that do not broadcast are refused with both") {
  CHECK_REFUSED("add: expected shapes that broadcast together, got (2, 3) and (4,)",
                gpu().full({2, 3}, 0) + gpu().full({4}, 0));
  CHECK_REFUSED("arrays of one Context", vector_of({1}) + open().full({1}, 0));
}

TEST_CASE("complex arrays follow complex arithmetic") {
  using Complex = std::complex<float>;
  const std::vector<Complex> a{{1, 2}, {-3, 0.5F}, {0, -1}, {3e20F, 4e20F}};
  const std::vector<Complex> b{{2, -1}, {0.25F, 4}, {-2, 0}, {1e-3F, 0.5F}};
  const Array x = gpu().array({4}, a);
  const Array y = gpu().array({4}, b);
  const auto check = [&](const Array &actual,
                         const std::function<Complex(Complex, Complex)> &reference) {
    const Floats re = real(actual).to_vector();
    const Floats im = imag(actual).to_vector();
    for (std::size_t at = 0; at < a.size(); ++at) {
      const Complex want = reference(a[at], b[at]);
      CHECK(std::abs(Complex(re[at], im[at]) - want) <= 2e-6 * std::abs(want));
    }
  };
  check(x * y + 2, [](Complex p, Complex q) { return p * q + 2.0F; });
  check(y / x - y, [](Complex p, Complex q) { return q / p - q; });
  check(abs(x), [](Complex p, Complex) { return std::abs(p); });
  check(exp(conj(y)), [](Complex, Complex q) { return std::exp(std::conj(q)); });
  check(sqrt(x) + log(y), [](Complex p, Complex q) { return std::sqrt(p) + std::log(q); });
  check(pow(y, 2) * angle(x), [](Complex p, Complex q) { return q * q * std::arg(p); });
  CHECK(sqrt(complex(vector_of({-4, inf, 0}), 0)).to_vector() == Floats{0, 2, inf, 0, 0, 0});
  CHECK(pow(complex(vector_of({-2}), 0), -2).to_vector() == Floats{0.25F, 0});
  CHECK((complex(vector_of({1}), 1) / complex(vector_of({inf, 0}), 0)).to_vector() ==
        Floats{0, 0, inf, inf});
  CHECK(sum(complex(vector_of({1, 2}), 5)).to_vector() == Floats{3, 10});
  CHECK_REFUSED("less: expected real numbers", x < y);
  CHECK_REFUSED("max: expected real numbers", max(x));
  CHECK_REFUSED("at most 2 axes", complex(gpu().full({2, 2, 2}, 0), 0));
}
