#include "core/fail.hpp"
#include "ops/image/separable.hpp"

#include <gpgpu/geometry.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace gpgpu {
namespace {

double sinc(double x) {
  if (x == std::round(x)) {
    return x == 0 ? 1 : 0;
  }
  return std::sin(std::numbers::pi * x) / (std::numbers::pi * x);
}

/// How far from an output's centre inputs count, where each output covers `step` inputs.
double reach_of(Filter filter, double step) {
  const double width = std::max(step, 1.0);
  switch (filter) {
  case Filter::lanczos: return 3 * width;
  case Filter::cubic: return 2 * width;
  case Filter::bilinear: return width;
  case Filter::area: return (step + 1) / 2;
  case Filter::nearest: break;
  }
  return 0.5 - 1e-7; // A centre between two inputs takes the second.
}

double weight_of(Filter filter, double step, double distance) {
  const double x = distance / std::max(step, 1.0);
  switch (filter) {
  case Filter::lanczos: return x < 3 ? sinc(x) * sinc(x / 3) : 0;
  case Filter::cubic: // Catmull-Rom.
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : (x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0);
  case Filter::bilinear: return std::max(1 - x, 0.0);
  case Filter::area: return std::clamp(reach_of(filter, step) - distance, 0.0, std::min(step, 1.0));
  case Filter::nearest: break;
  }
  return 1;
}

ops::Taps taps_for(Filter filter, Count inputs, Count outputs) {
  if (inputs == outputs) {
    return {.outputs = outputs};
  }
  const double step = static_cast<double>(inputs) / static_cast<double>(outputs);
  const double reach = reach_of(filter, step);
  const double first_centre = (step - 1) / 2;
  ops::Taps taps{.outputs = outputs,
                 .step = step,
                 .start = first_centre - reach,
                 .count = static_cast<Count>(std::ceil(2 * reach)),
                 .weights = {}};
  const bool is_whole = inputs % outputs == 0;
  if (is_whole && taps.start == std::ceil(taps.start)) { // The first weight would be 0.
    ++taps.start;
    --taps.count;
  }
  std::vector<double> weights(static_cast<std::size_t>(taps.count));
  for (Count output = 0; output < (is_whole ? 1 : outputs); ++output) {
    double offset =
        static_cast<double>(taps.first(output)) - first_centre - step * static_cast<double>(output);
    for (double &weight : weights) {
      weight = weight_of(filter, step, std::abs(offset++));
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (const double weight : weights) {
      taps.weights.push_back(std::abs(weight) < 1e-9 ? 0 : static_cast<float>(weight / total));
    }
  }
  return taps;
}

Count scaled(Count length, double scale) {
  const double exact = std::min(static_cast<double>(length) * scale, 2.0 * Shape::max_size);
  return std::max<Count>(std::llround(exact), 1);
}

Shape size_for(const Shape &old, const ResizeOptions &options) {
  const bool has_side = options.width != 0 || options.height != 0;
  if (has_side == (options.scale != 0)) {
    fail("resize: expected either a scale, or a width, a height or both");
  }
  if (options.width < 0 || options.height < 0 || !(options.scale >= 0)) {
    fail("resize: expected a positive size, got width {}, height {} and scale {}", options.width,
         options.height, options.scale);
  }
  const int given = options.width != 0 ? 1 : 0;
  const double scale = has_side ? static_cast<double>(given == 1 ? options.width : options.height) /
                                      static_cast<double>(old[given])
                                : options.scale;
  return {options.height != 0 ? options.height : scaled(old[0], scale),
          options.width != 0 ? options.width : scaled(old[1], scale), old.axes() == 3 ? old[2] : 1};
}

} // namespace

Array resize(const Array &x, const ResizeOptions &options) {
  ops::expect_image("resize", x);
  const Shape size = size_for(x.shape(), options);
  const ops::Taps down = taps_for(options.filter, x.shape()[0], size[0]);
  const ops::Taps across = taps_for(options.filter, x.shape()[1], size[1]);
  const ops::AlphaRule rule =
      down.count > 1 || across.count > 1 ? ops::AlphaRule::weighs : ops::AlphaRule::is_a_channel;
  return ops::filtered("resize", x, {.alpha = rule},
                       [&](const ops::Source &source) { return separable(source, down, across); });
}

Array fit(const Array &x, std::int64_t width, std::int64_t height, Filter filter) {
  ops::expect_image("fit", x);
  if (width < 1 || height < 1) {
    fail("fit: expected a positive width and height, got {} and {}", width, height);
  }
  const auto share = [&](Count wanted, int axis) {
    return static_cast<double>(wanted) / static_cast<double>(x.shape()[axis]);
  };
  return resize(x, {.scale = std::min({share(width, 1), share(height, 0), 1.0}), .filter = filter});
}

} // namespace gpgpu
