#include "support/device.hpp"

#include <complex>
#include <numbers>

using namespace test;

namespace {

using Values = std::vector<std::complex<double>>;

Values values_of(const Array &z) {
  const Floats parts = z.to_vector();
  Values values;
  for (std::size_t at = 0; at < parts.size(); at += 2) {
    values.emplace_back(parts[at], parts[at + 1]);
  }
  return values;
}

/// By the definition, along the axis of `length` whose elements are `stride` apart.
Values transformed(const Values &x, Count length, Count stride) {
  Values roots;
  for (Count n = 0; n < length; ++n) {
    roots.push_back(std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(n) /
                                        static_cast<double>(length)));
  }
  Values result(x.size());
  for (Count at = 0; at < std::ssize(x); ++at) {
    const Count k = at / stride % length;
    for (Count n = 0; n < length; ++n) {
      result[at] += x[at + (n - k) * stride] * roots[n * k % length];
    }
  }
  return result;
}

double difference(const Array &z, const Values &expected) {
  const Values actual = values_of(z);
  double largest = 0;
  double worst = actual.size() == expected.size() ? 0 : HUGE_VAL;
  for (std::size_t at = 0; at < std::min(actual.size(), expected.size()); ++at) {
    largest = std::max(largest, std::abs(expected[at]));
    const double off = std::abs(actual[at] - expected[at]);
    worst = off <= worst ? worst : off;
  }
  return worst / largest;
}

Array complex_noise(const Shape &shape) {
  return complex(Host::random(shape).on(gpu()), Host::random(shape, -1, 1, 2).on(gpu()));
}

} // namespace

TEST_CASE("a transform of any length agrees with the definition") {
  const Count length = GENERATE(1, 30, 101, 2048);
  CAPTURE(length);
  const Array z = complex_noise({length});
  CHECK(difference(fft(z), transformed(values_of(z), length, 1)) < 1e-5);
}

TEST_CASE("a transform of a matrix, and the way back") {
  const Array z = complex_noise({11, 70});
  const Values down = transformed(values_of(z), 11, 70);
  CHECK(difference(fft(z, 0), down) < 1e-5);
  CHECK(difference(fft2(z), transformed(down, 70, 1)) < 1e-5);
  CHECK(difference(ifft2(fft2(z)), values_of(z)) < 1e-5);
}

TEST_CASE("frequencies shift, and a colour picture has no transform") {
  CHECK(fftshift(vector_of({0, 1, 2, -2, -1})).to_vector() == Floats{-2, -1, 0, 1, 2});
  CHECK(ifftshift(vector_of({-2, -1, 0, 1, 2})).to_vector() == Floats{0, 1, 2, -2, -1});
  CHECK_REFUSED("colour picture", fft2(noise({4, 4, 3})));
}
