#include "support/device.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace test;

namespace {

double mean_of(const std::vector<double> &values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double variance_of(const std::vector<double> &values) {
  const double centre = mean_of(values);
  std::vector<double> squares(values.size());
  std::transform(values.begin(), values.end(), squares.begin(),
                 [&](double value) { return (value - centre) * (value - centre); });
  return mean_of(squares);
}

/// In standard errors of the correlation of independent numbers.
double correlation(const std::vector<double> &a, const std::vector<double> &b, Count lag) {
  std::vector<double> products;
  for (Count at = 0; at + lag < std::ssize(a); ++at) {
    products.push_back((a[at] - 0.5) * (b[at + lag] - 0.5) * 12);
  }
  return std::abs(mean_of(products)) * std::sqrt(products.size());
}

} // namespace

TEST_CASE("statistics along each axis") {
  const Array x = gpu().array({2, 3}, {1, 7, 7, -4, 2, -4});
  CHECK(prod(x, 0).to_vector() == Floats{-4, 14, -28});
  CHECK(mean(x, -1).to_vector() == Floats{5, -2});
  CHECK(var(x, 1).to_vector() == Floats{8, 8});
  CHECK(gpgpu::std(x, 0).to_vector() == Floats{2.5, 2.5, 5.5});
  CHECK(norm(x, 1).to_vector()[1] == Approx(6));
  CHECK(argmax(x, 1).to_vector() == Floats{1, 1});
  CHECK(argmin(x).item() == 3);
  CHECK_REFUSED("mean: shape (2, 3) has no axis 2", mean(x, 2));
}

TEST_CASE("the variance stays right under a mean of 10,000 times the spread") {
  const Host x = Host::random({5003}, 9999, 10001);
  CHECK(var(x.on(gpu())).item() == Approx(variance_of(x.values)).epsilon(1e-5));
}

TEST_CASE("argmax takes the first of a tie or a NaN, and norm does not overflow") {
  Floats values(5003, 1);
  values[4099] = values[4100] = values[5002] = 2;
  CHECK(argmax(vector_of(values)).item() == 4099);
  CHECK(argmin(vector_of({2, -inf, NAN, 7, NAN})).item() == 2);
  CHECK(norm(vector_of({3e30F, 4e30F})).item() == Approx(5e30));
}

TEST_CASE("statistics of nothing are NumPy's") {
  const Array nothing = gpu().zeros({0});
  CHECK(prod(nothing).item() == 1);
  CHECK(std::isnan(mean(nothing).item()));
  CHECK(norm(nothing).item() == 0);
  CHECK_REFUSED("at least one element", argmax(nothing));
}

TEST_CASE("made arrays") {
  CHECK(sum(reshape(gpu().arange(287), {7, 41}), 1).to_vector() ==
        Floats{820, 2501, 4182, 5863, 7544, 9225, 10906});
  CHECK(gpu().eye(2).to_vector() == Floats{1, 0, 0, 1});
  CHECK(gpu().fftfreq(4, 0.5F).to_vector() == Floats{0, 0.5, -1, -0.5});
  CHECK_REFUSED("only up to 16777216", gpu().arange(16777218));
}

TEST_CASE("uniform numbers are even, and unrelated to their neighbours and to other seeds") {
  const Shape shape{200, 256};
  const std::vector<double> u = Host::of(gpu().uniform(shape, 7)).values;
  const auto count = static_cast<double>(u.size());
  CHECK(*std::min_element(u.begin(), u.end()) >= 0);
  CHECK(*std::max_element(u.begin(), u.end()) < 1);
  CHECK(std::abs(mean_of(u) - 0.5) < 4 / std::sqrt(12 * count));
  CHECK(std::abs(variance_of(u) - 1.0 / 12) < 4 / std::sqrt(180 * count));
  for (const double scale : {1.0, 4096.0, 262144.0}) { // The first, middle and last bits.
    std::vector<double> bins(64);
    for (const double value : u) {
      ++bins[static_cast<std::size_t>(std::fmod(value * scale, 1) * 64)];
    }
    const double chi_square = 64 * variance_of(bins) / (count / 64);
    CHECK((chi_square > 30 && chi_square < 110)); // Of 63 degrees of freedom.
  }
  for (const Count lag : {1, 2, 4, 256}) {
    CHECK(correlation(u, u, lag) < 4);
  }
  CHECK(correlation(u, Host::of(gpu().uniform(shape, 8)).values, 0) < 4);
}

TEST_CASE("normal numbers have their mean, variance and tails") {
  const std::vector<double> z = Host::of(gpu().normal({40000}, 3)).values;
  CHECK(std::abs(mean_of(z)) < 0.02);
  CHECK(std::abs(variance_of(z) - 1) < 0.03);
  const auto beyond = std::count_if(z.begin(), z.end(), [](double x) { return std::abs(x) > 2; });
  CHECK(std::abs(beyond - 1820) < 170);
}

TEST_CASE("a seed gives the same numbers on any device and in any tiles") {
  const gpgpu::Context other = open({.profile = "gl33", .max_texture = 16});
  for (const Shape &shape : {Shape{3001}, Shape{21, 70}}) {
    CHECK(gpu().uniform(shape, 5).to_vector() == other.uniform(shape, 5).to_vector());
  }
}
