#include "core/fail.hpp"
#include "ops/image/separable.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/elementwise.hpp>
#include <gpgpu/filters.hpp>

#include <cmath>
#include <numeric>

namespace gpgpu {
namespace {

void expect_sigma(std::string_view operation, float sigma, float largest) {
  if (!(sigma >= 0 && sigma <= largest)) {
    fail("{}: expected a sigma from 0 to {}, got {}", operation, largest, sigma);
  }
}

double bell(Count squared_distance, double sigma) {
  return squared_distance == 0
             ? 1
             : std::exp(-static_cast<double>(squared_distance) / (2 * sigma * sigma));
}

/// The same weights down and across, scaled to add up to 1.
Array blurred(std::string_view operation, const Array &x, const std::vector<double> &shape,
              Border border) {
  ops::expect_image(operation, x);
  if (shape.size() == 1) {
    return x;
  }
  const double total = std::accumulate(shape.begin(), shape.end(), 0.0);
  std::vector<float> weights(shape.size());
  std::transform(shape.begin(), shape.end(), weights.begin(),
                 [&](double weight) { return weight / total; });
  return ops::filtered(operation, x, {.border = border, .radius = std::ssize(shape) / 2},
                       [&](const ops::Source &source) {
                         const Grid &grid = source.node->grid();
                         return separable(source, ops::centred(weights, grid.rows),
                                          ops::centred(weights, grid.columns));
                       });
}

Array gaussian(std::string_view operation, const Array &x, float sigma, Border border) {
  expect_sigma(operation, sigma, 1000);
  const auto radius = static_cast<Count>(std::ceil(3 * double{sigma}));
  std::vector<double> shape;
  for (Count at = -radius; at <= radius; ++at) {
    shape.push_back(bell(at * at, sigma));
  }
  return blurred(operation, x, shape, border);
}

/// How much the tap a counts at the pixel b, where c is -1 / (2 sigma^2).
std::string likeness(const ops::Value &x) {
  const Count channels = ops::has_pixels(x.shape) ? x.shape[2] : 1;
  const Count colours = channels - (x.has_alpha() ? 1 : 0);
  std::string distance = channels == 1 ? "(a - b)" : "(a - b).xxxx";
  if (colours > 1) {
    distance =
        fmt::format("vec4(dot(abs(a - b).{}, vec{}(1.0)))", std::string("xyzw", colours), colours);
  }
  return fmt::format("exp(c * {0} * {0}){1}", distance,
                     x.has_alpha() ? (channels == 2 ? " * a.y" : " * a.w") : "");
}

} // namespace

Array gaussian_blur(const Array &x, float sigma, Border border) {
  return gaussian("gaussian_blur", x, sigma, border);
}

Array box_blur(const Array &x, int radius, Border border) {
  ops::expect_radius("box_blur", radius);
  return blurred("box_blur", x, std::vector<double>(2 * radius + 1, 1), border);
}

Array sharpen(const Array &x, float sigma, float amount, Border border) {
  ops::Value result = (x + amount * (x - gaussian("sharpen", x, sigma, border))).value();
  result.meaning = x.value().meaning;
  return Array(std::move(result));
}

Array bilateral(const Array &x, float sigma_space, float sigma_color, Border border) {
  expect_sigma("bilateral", sigma_space, 20);
  if (!(sigma_color > 0)) {
    fail("bilateral: expected a positive sigma_color, got {}", sigma_color);
  }
  const Count radius = std::max<Count>(std::lrint(1.5 * sigma_space), 1);
  ops::Stencil disc;
  for (const Point tap : ops::square(radius)) {
    if (const Count squared = tap.x * tap.x + tap.y * tap.y; squared <= radius * radius) {
      disc.taps.push_back(tap);
      disc.weights.push_back(static_cast<float>(bell(squared, sigma_space)));
    }
  }
  return ops::filtered(
      "bilateral", x, {ops::AlphaRule::is_kept, border, radius}, [&](const ops::Source &given) {
        const ops::Source source = given.with(given.node);
        const Grid &grid = source.node->grid();
        const float steepness = std::max(-0.5F / (sigma_color * sigma_color), -1e30F);
        disc.others = {source.node, ops::constant(source.engine, grid, steepness)};
        const std::string weight = likeness(x.value());
        // The mean difference from the centre, which is 0 where nothing around it shows.
        return ops::apply(source.engine, grid, {"bilateral", "a + b / max(c, 1e-30)"},
                          {source.node, over(source, disc, {.term = "(a - b) * " + weight}),
                           over(source, disc, {.term = weight})});
      });
}

} // namespace gpgpu
