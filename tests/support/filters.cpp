#include "support/filters.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace test {
namespace {

using gpgpu::Border;
using gpgpu::Filter;

/// `weight(distance)` over inputs within `reach` of each output's centre, normalised.
Host filtered(const Host &x, int axis, Count outputs, double reach, Border border,
              const std::function<double(double)> &weight) {
  std::vector<Count> lengths(x.shape.begin(), x.shape.end());
  const Count inputs = std::exchange(lengths[axis], outputs);
  return Host::made(Shape(lengths), [&](Indices at) {
    const double centre = (at.at(axis) + 0.5) * inputs / outputs - 0.5;
    double total = 0;
    double weights = 0;
    for (Count source = std::ceil(centre - reach); source <= centre + reach; ++source) {
      at.at(axis) = bordered(source, inputs, border);
      const double share = weight(std::abs(source - centre));
      total += at.at(axis) < 0 ? 0 : share * x.at(at);
      weights += share;
    }
    return total / weights;
  });
}

double weight_of(Filter filter, double distance, double step) {
  const double t = distance / std::max(step, 1.0);
  const double angle = std::numbers::pi * t;
  if (filter == Filter::area) {
    return std::max(std::min(distance + 0.5, step / 2) - std::max(distance - 0.5, -step / 2), 0.0);
  }
  if (filter == Filter::bilinear) {
    return std::max(1 - t, 0.0);
  }
  if (filter == Filter::cubic) {
    return t < 1 ? 1.5 * t * t * t - 2.5 * t * t + 1
                 : std::min(-0.5 * t * t * t + 2.5 * t * t - 4 * t + 2, 0.0) * (t < 2 ? 1 : 0);
  }
  return t == 0 ? 1 : 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle);
}

} // namespace

Host blurred(Host x, double sigma, Border border) {
  for (const int axis : {0, 1}) {
    x = filtered(x, axis, x.shape[axis], std::ceil(3 * sigma), border,
                 [&](double d) { return std::exp(-d * d / (2 * sigma * sigma)); });
  }
  return x;
}

Host resized(Host x, Count height, Count width, Filter filter) {
  for (const int axis : {0, 1}) {
    const Count outputs = axis == 0 ? height : width;
    const double step = static_cast<double>(x.shape[axis]) / outputs;
    x = filtered(x, axis, outputs, 3 * std::max(step, 1.0), Border::edge,
                 [&](double d) { return weight_of(filter, d, step); });
  }
  return x;
}

} // namespace test
