#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"
#include "ops/array/lookup.hpp"
#include "ops/linalg/systems.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>
#include <numbers>
#include <numeric>

namespace gpgpu {
namespace {

using ops::at;
using ops::epsilon;

/// LU with partial pivoting. The host reads each pivot and its row, and keeps the order of the
/// rows.
class Factors {
public:
  explicit Factors(const Array &a) : both_(a), order_(a.shape()[0]) {
    std::iota(order_.begin(), order_.end(), 0.0F);
    const Array rows = ops::positions(a, {order_.size(), 1});
    for (Count k = 0; k < std::ssize(order_) && !has_zero_pivot(); ++k) {
      const Array column = ops::column_of(both_, k);
      const Array row = argmax(where(rows >= k, abs(column), -1));
      const auto p = static_cast<Count>(row.item());
      eliminate(k, p, ops::looked_up(column, row).item());
    }
  }

  [[nodiscard]] bool has_zero_pivot() const { return mantissa_ == 0; }
  /// The determinant, times 2^exponent.
  [[nodiscard]] double determinant(int exponent) const {
    return has_zero_pivot() ? 0 : std::ldexp(mantissa_, exponent_ + exponent);
  }
  [[nodiscard]] float largest() const { return max(abs(both_)).item(); }

  [[nodiscard]] Array solved(const Array &b) const {
    const Array ordered = ops::rows_at(b, ops::uploaded(b, {order_.size()}, order_));
    return substituted(both_, ops::Triangle::upper,
                       substituted(both_, ops::Triangle::unit_lower, ordered));
  }

private:
  void eliminate(Count k, Count p, float pivot) {
    int more = 0;
    mantissa_ = std::frexp(mantissa_ * (p == k ? pivot : -pivot), &more);
    exponent_ += more;
    std::swap(order_[k], order_[p]);
    const ops::Value &old = both_.value();
    const ops::NodePtr matrix = ops::natural(old);
    shading::CustomCode code{.glsl = std::string(shading::embedded("kernels/eliminate")),
                             .whole_pixels = true,
                             .numbers = {pivot},
                             .integers = {static_cast<int>(k), static_cast<int>(p)}};
    graph::Custom step{
        "solve", std::move(code), {at({}, {}), at(p, {}), at(k, {}), at({}, k), at(k, k)}};
    both_ = Array(old.sibling(old.shape, ops::custom(*old.engine, matrix->grid(), std::move(step),
                                                     std::vector(5, matrix))));
  }

  Array both_;
  std::vector<float> order_;
  double mantissa_ = 1;
  int exponent_ = 0;
};

/// A power of two near the largest magnitude on each line, so that scaling by it rounds nothing.
Array exact_scales(const Array &a, int axis) {
  return ops::map({"solve", "exp2(min(floor(log2(a)), 126.0))"}, {ops::scales_along(a, axis)});
}

/// Equal scales make pivots comparable, and leave only the conditioning that is the matrix's own.
struct Balanced {
  explicit Balanced(const Array &given)
      : row_scales(exact_scales(given, 1)), column_scales(exact_scales(given / row_scales, 0)),
        matrix((given / row_scales / column_scales).eval()) {}

  Array row_scales;
  Array column_scales;
  Array matrix;
};

Array solved(std::string_view operation, const Array &given, const Array &b) {
  const auto [row_scales, column_scales, balanced] = Balanced(given);
  const Array &a = balanced;
  const Factors factors(a);
  // Partial pivoting lets the entries of a few matrices grow until nothing else is left; QR does
  // not.
  if (factors.largest() > 1000) {
    return lstsq(given / row_scales, b / row_scales);
  }
  if (factors.has_zero_pivot()) {
    fail("{}: the matrix is singular", operation);
  }
  // One more right-hand side, at random, shows how much the matrix can magnify an error.
  const Count rows = a.shape()[0];
  const Array scaled = ops::within_range(operation, b / row_scales);
  const Array side_scales = exact_scales(scaled, 0);
  const Array sides = concatenate({scaled / side_scales, ops::normal(a, {rows, 1}, 1)}, 1);
  Array x = factors.solved(sides);
  const Array correction = factors.solved(sides - matmul(a, x));
  x += correction;

  const auto sizes = [](const Array &columns) { return max(abs(columns), 0); };
  const Array size_of_a = max(sum(abs(a), 1));
  const auto of_probe = [](const Array &each) { return slice(each, {-1}).item(); };
  const float condition = of_probe(size_of_a * sizes(x) / sizes(sides));
  if (!(condition * epsilon < 1) || !(of_probe(sizes(correction) / sizes(x)) < 0.1F)) {
    fail("{}: the matrix is singular as far as float32 can tell; its condition number is at least "
         "{:.1e}",
         operation, condition);
  }
  const Array attainable = size_of_a * sizes(x) + sizes(sides);
  const float residual = max(sizes(sides - matmul(a, x)) / where(attainable, attainable, 1)).item();
  if (!(residual <= 32 * epsilon)) {
    fail("{}: the residual stays at {:.1e} of the data, which is more than float32 explains",
         operation, residual);
  }
  return ops::within_range(operation, slice(x, {Slice{}, Slice{.stop = -1}}) * side_scales /
                                          reshape(column_scales, {rows, 1}));
}

} // namespace

Array solve(const Array &a, const Array &b) {
  const Array matrix = ops::system_matrix("solve", a, true);
  return ops::plain(solved("solve", matrix, ops::right_hand_sides("solve", a, b)), b.shape());
}

Array inv(const Array &a) {
  const Array matrix = ops::system_matrix("inv", a, true);
  return solved("inv", matrix, ops::identity(a, a.shape()[0]));
}

Array det(const Array &a) {
  const Balanced balanced(ops::system_matrix("det", a, true));
  const auto exponent_of = [](const Array &scales) {
    return static_cast<int>(sum(round(log(scales) / std::numbers::ln2)).item());
  };
  const int exponent = exponent_of(balanced.row_scales) + exponent_of(balanced.column_scales);
  return ops::filled(a, {}, static_cast<float>(Factors(balanced.matrix).determinant(exponent)));
}

} // namespace gpgpu
