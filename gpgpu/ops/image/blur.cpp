#include "core/fail.hpp"
#include "ops/image/separable.hpp"

#include <gpgpu/image.hpp>

#include <cmath>
#include <numeric>

namespace gpgpu {
namespace {

constexpr float largest_sigma = 1000;

ops::Taps gaussian(double sigma, Count length) {
  const auto radius = static_cast<Count>(std::ceil(3 * sigma));
  std::vector<double> bell;
  for (Count at = -radius; at <= radius; ++at) {
    bell.push_back(std::exp(-static_cast<double>(at * at) / (2 * sigma * sigma)));
  }
  const double total = std::accumulate(bell.begin(), bell.end(), 0.0);
  ops::Taps taps{.outputs = length,
                 .start = static_cast<double>(-radius),
                 .count = std::ssize(bell),
                 .weights = {}};
  for (const double weight : bell) {
    taps.weights.push_back(static_cast<float>(weight / total));
  }
  return taps;
}

} // namespace

Array gaussian_blur(const Array &x, float sigma, Border border) {
  ops::expect_image("gaussian_blur", x);
  if (!(sigma >= 0 && sigma <= largest_sigma)) {
    fail("gaussian_blur: expected a sigma from 0 to {}, got {}", largest_sigma, sigma);
  }
  if (sigma == 0) {
    return x;
  }
  return ops::separable("gaussian_blur", x, gaussian(sigma, x.shape()[0]),
                        gaussian(sigma, x.shape()[1]), border);
}

} // namespace gpgpu
