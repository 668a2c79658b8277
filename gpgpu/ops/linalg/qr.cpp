#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/linalg/systems.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu {
namespace {

using ops::epsilon;

/// Reflects the first `columns` columns of `both`, each of length 1, into an upper triangle.
Array triangularised(Array both, Count columns) {
  const Array rows = ops::positions(both, {both.shape()[0], 1});
  for (Count k = 0; k < columns; ++k) {
    const Array column = ops::column_of(both, k);
    const auto below = [&] { return where(rows >= k, column, 0); };
    const float length = std::sqrt(sum(below() * column).item());
    if (!(length > 32 * epsilon)) {
      fail("lstsq: column {} is a combination of those before it, as far as float32 can tell", k);
    }
    // The sign that adds, so that nothing cancels.
    const float top = sum(where(rows == k, column, 0)).item();
    const Array normal = (below() + (rows == k) * std::copysign(length, top)).eval();
    both -= normal * (sum(normal * both, 0) / (length * (length + std::abs(top))));
  }
  return both;
}

} // namespace

Array lstsq(const Array &a, const Array &b) {
  const Array given = ops::system_matrix("lstsq", a, false);
  const Array sides = ops::right_hand_sides("lstsq", a, b);
  const Count columns = a.shape()[1];
  if (a.shape()[0] < columns) {
    fail("lstsq: expected at least as many rows as columns, got shape {}", a.shape());
  }
  const Array lengths = norm(given, 0);
  const Array unit = given / where(lengths, lengths, 1);
  const Array side_scales = ops::scales_along(sides, 0);
  const Array targets = sides / side_scales;
  const Array both = triangularised(concatenate({unit, targets}, 1), columns);
  // A small diagonal is not the only sign of dependence; a random right-hand side shows the others.
  const Array probe = substituted(both, ops::Triangle::upper, ops::normal(a, {columns, 4}, 1));
  if (const float condition = max(abs(probe)).item(); !(4 * epsilon * condition < 1)) {
    fail("lstsq: the columns depend on each other as far as float32 can tell; the condition number "
         "is about {:.0e}",
         condition);
  }
  const Array x = substituted(both, ops::Triangle::upper,
                              slice(both, {Slice{.stop = columns}, Slice{.start = columns}}));

  // At the minimum, the residual is orthogonal to the columns.
  const Array attainable = norm(targets, 0) + norm(x, 0) * std::sqrt(columns);
  const Array slope = max(abs(matmul(transpose(unit), targets - matmul(unit, x))), 0);
  if (const float off = max(slope / where(attainable, attainable, 1)).item();
      !(off <= 64 * epsilon)) {
    fail("lstsq: the residual is {:.1e} from orthogonal to the columns, which is more than float32 "
         "explains",
         off);
  }
  return ops::plain(ops::within_range("lstsq", x * side_scales / reshape(lengths, {columns, 1})),
                    ops::with_length(b.shape(), 0, columns));
}

} // namespace gpgpu
