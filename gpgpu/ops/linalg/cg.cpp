#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/linalg/systems.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>
#include <utility>

namespace gpgpu {
namespace {

using ops::epsilon;
using Product = std::function<Array(const Array &)>;

float inner(const Array &a, const Array &b) { return sum(a * b).item(); }
float length_of(const Array &x) { return std::sqrt(inner(x, x)); }

/// The system scaled on both sides to a diagonal of ones, which is the preconditioner.
class Solver {
public:
  Solver(Product times, const Array &diagonal, const CgOptions &options)
      : times_(std::move(times)), scales_(1 / sqrt(diagonal)), tolerance_(options.tolerance),
        limit_(options.iterations > 0 ? options.iterations
                                      : std::max<Count>(10 * diagonal.size(), 100)) {
    if (!(min(diagonal).item() > 0)) {
      fail("cg: the matrix is not positive definite: its diagonal holds {}", min(diagonal).item());
    }
    const Array u = ops::normal(diagonal, diagonal.shape(), 1);
    const Array v = ops::normal(diagonal, diagonal.shape(), 2);
    const Array of_u = scaled(u);
    magnification_ = length_of(of_u) / length_of(u);
    if (!std::isfinite(magnification_)) {
      fail("cg: expected finite numbers, got an infinity or a NaN");
    }
    if (std::abs(inner(v, of_u) - inner(u, scaled(v))) > 1e-4F * length_of(of_u)) {
      fail("cg: the matrix is not symmetric; solve takes any");
    }
  }

  /// The recurrence drifts from the true residual, so it starts again from that until it is small.
  Array solved(const Array &b) {
    const float size = max(abs(b * scales_)).item();
    if (!std::isfinite(size)) {
      fail("cg: the solution is beyond the range of float32");
    }
    const Array target = b * scales_ / (size > 0 ? size : 1);
    Array x = ops::filled(b, b.shape(), 0);
    float last_in_units = INFINITY;
    for (Array residual = target;; residual = target - scaled(x)) {
      const float whole = excess(residual, target, x);
      // A few rows with a huge diagonal would hide all others, so it must also be small in the
      // units of x, as far as rounding lets it.
      const float in_units = excess(residual * scales_, target * scales_, x * scales_);
      if (whole <= 1 && !(in_units > 1 && in_units < last_in_units / 2)) {
        if (length_of(residual) > std::max(0.05F, tolerance_) * length_of(target)) {
          fail("cg: the matrix is singular as far as float32 can tell");
        }
        return x * scales_ * size;
      }
      if (iterations_ >= limit_ || std::isnan(whole)) {
        fail("cg: no convergence in {} iterations; the residual is {:.1e} of b. Allow more "
             "iterations, or use solve",
             iterations_, length_of(residual) / length_of(target));
      }
      last_in_units = whole <= 1 ? in_units : INFINITY;
      x += descended(residual, 0.5F / std::max(whole, in_units));
    }
  }

private:
  [[nodiscard]] Array scaled(const Array &x) const {
    return (times_(x * scales_) * scales_).eval();
  }

  /// How many times too large a residual is, for the tolerance and for what float32 can tell.
  [[nodiscard]] float excess(const Array &residual, const Array &target, const Array &x) const {
    const float left = norm(residual).item();
    return left == 0 ? 0
                     : left / std::max(tolerance_ * norm(target).item(),
                                       4 * epsilon * magnification_ * norm(x).item());
  }

  /// A correction that leaves only `share` of the residual.
  Array descended(Array residual, float share) {
    const float size = max(abs(residual)).item();
    residual /= size;
    Array x = ops::filled(residual, residual.shape(), 0);
    Array direction = residual;
    float squared = inner(residual, residual);
    const float wanted = std::max(share, epsilon) * std::sqrt(squared);
    for (; std::sqrt(squared) > wanted && iterations_ < limit_; ++iterations_) {
      const Array image = scaled(direction.eval());
      const float curvature = inner(direction, image);
      if (!(curvature > 0)) {
        fail("cg: the matrix is not positive definite");
      }
      const float step = squared / curvature;
      x = (x + step * direction).eval();
      residual = (residual - step * image).eval();
      const float before = std::exchange(squared, inner(residual, residual));
      direction = residual + squared / before * direction;
    }
    return x * size;
  }

  Product times_;
  Array scales_;
  float tolerance_;
  Count limit_;
  Count iterations_ = 0;
  float magnification_ = 1;
};

Array solved(Product times, const Array &diagonal, const Array &b, const CgOptions &options) {
  if (b.shape() != diagonal.shape()) {
    fail("cg: expected a vector with an element for each row, got shapes ({0}, {0}) and {1}",
         diagonal.size(), b.shape());
  }
  if (!(options.tolerance >= 0) || options.iterations < 0) {
    fail("cg: expected a tolerance and iterations of 0 or more, got {} and {}", options.tolerance,
         options.iterations);
  }
  const Array side = ops::flat(ops::right_hand_sides("cg", diagonal, b));
  return Solver(std::move(times), diagonal, options).solved(side);
}

} // namespace

Array cg(const Array &a, const Array &b, const CgOptions &options) {
  const Array matrix = ops::system_matrix("cg", a, true);
  const Array diagonal = slice(ops::flat(matrix), {Slice{.step = a.shape()[0] + 1}});
  return solved([&](const Array &x) { return matmul(matrix, x); }, diagonal, b, options);
}

Array cg(const Sparse &a, const Array &b, const CgOptions &options) {
  if (a.rows() != a.columns()) {
    fail("cg: expected a square matrix, got shape ({}, {})", a.rows(), a.columns());
  }
  return solved([&](const Array &x) { return matmul(a, x); }, a.diagonal(), b, options);
}

} // namespace gpgpu
