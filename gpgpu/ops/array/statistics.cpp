#include "core/fail.hpp"
#include "ops/array/axes.hpp"

#include <gpgpu/elementwise.hpp>
#include <gpgpu/reduce.hpp>

#include <cmath>

// The reductions that are made of `sum`, `min` and `max`.
namespace gpgpu {
namespace {

/// An array without its alpha as plain numbers, and the axis on which it is reduced.
class Reduced {
public:
  Reduced(std::string_view operation, const Array &given, Axis axis) : given_(given) {
    const Array colours = ops::colours_of(given);
    if (axis) {
      axis_ = ops::axis_of(operation, given.shape(), *axis);
    }
    const bool lost_an_axis = colours.shape().axes() < given.shape().axes() && axis_ == 2;
    x_ =
        ops::plain(colours, lost_an_axis ? ops::with_length(given.shape(), 2, 1) : colours.shape());
  }

  [[nodiscard]] const Array &x() const { return x_; }
  [[nodiscard]] Axis axis() const { return axis_; }
  [[nodiscard]] Count count() const { return axis_ ? x_.shape()[*axis_] : x_.size(); }
  [[nodiscard]] Array mean_of(const Array &terms) const { return sum(terms, axis_) / count(); }

  /// A reduction of x, shaped to broadcast against it.
  [[nodiscard]] Array spread(const Array &reduced) const {
    return axis_ ? ops::plain(reduced, ops::with_length(x_.shape(), *axis_, 1)) : reduced;
  }

  [[nodiscard]] Array result(const Array &reduced) const {
    return ops::derived_from(given_, reduced);
  }

private:
  Array given_;
  Array x_;
  Axis axis_;
};

Array squared_magnitude(const Array &x) {
  return x.is_complex() ? real(x) * real(x) + imag(x) * imag(x) : x * x;
}

Array first_index_of(std::string_view operation, Array (*extreme)(const Array &, Axis),
                     const Array &given, Axis axis) {
  ops::expect_real(operation, given);
  const Reduced all(operation, given, axis);
  ops::expect_exact_indices(operation, all.count());
  if (all.count() == 0) {
    fail("{}: expected at least one element, got shape {}", operation, given.shape());
  }
  const Array &x = all.x();
  Shape line = x.shape();
  for (int other = 0; all.axis() && other < line.axes(); ++other) {
    line = other == *all.axis() ? line : ops::with_length(line, other, 1);
  }
  const Array is_extreme = (x == all.spread(extreme(x, all.axis()))) + isnan(x);
  return min(where(is_extreme, ops::positions(x, line), INFINITY), all.axis());
}

} // namespace

Array mean(const Array &x, Axis axis) {
  const Reduced all("mean", x, axis);
  // The mean of a picture's channels is a picture, as their sum is.
  return x.picture() ? sum(x, axis) / all.count() : all.result(all.mean_of(all.x()));
}

Array var(const Array &x, Axis axis) {
  const Reduced all("var", x, axis);
  const Array centre = all.spread(all.mean_of(all.x()));
  // The second term takes out what the rounding of the mean has added.
  return all.result(maximum(all.mean_of(squared_magnitude(all.x() - centre)) -
                                squared_magnitude(all.mean_of(all.x() - centre)),
                            0));
}

Array std(const Array &x, Axis axis) { return sqrt(var(x, axis)); }

Array norm(const Array &x, Axis axis) {
  const Reduced all("norm", x, axis);
  if (all.count() == 0) {
    return real(sum(all.x(), all.axis()));
  }
  const Array largest = max(abs(all.x()), all.axis());
  const Array scale = where((largest > 0) * (largest < INFINITY), largest, 1);
  return all.result(sqrt(sum(squared_magnitude(all.x() / all.spread(scale)), all.axis())) * scale);
}

Array argmin(const Array &x, Axis axis) { return first_index_of("argmin", min, x, axis); }

Array argmax(const Array &x, Axis axis) { return first_index_of("argmax", max, x, axis); }

} // namespace gpgpu
