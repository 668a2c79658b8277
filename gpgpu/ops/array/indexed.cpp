#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/lookup.hpp"

#include <gpgpu/gpgpu.hpp>

// Gather and scatter. A fragment cannot choose where it writes, so scattering is sorting and
// searching.
namespace gpgpu {
namespace {

using ops::flat;
using ops::looked_up;
using ops::plain;

/// `indices` from 0 up. Throws at the first that is not a whole number within `length`.
Array checked(std::string_view operation, const Array &x, const Array &given, Count length) {
  ops::leader(operation, std::array<Operand, 2>{x, given});
  ops::expect_real(operation, given);
  ops::expect_exact_indices(operation, length);
  const Array indices = plain(given, given.shape());
  const auto is_wrong = [&] {
    return 1 - (indices == floor(indices)) * (indices >= -length) * (indices < length);
  };
  if (indices.size() > 0 && max(is_wrong()).item() != 0) {
    fail("{}: expected whole indices from {} to {} for shape {}, got {}", operation, -length,
         length - 1, x.shape(), looked_up(indices, argmax(is_wrong())).item());
  }
  return where(indices < 0, indices + length, indices);
}

/// Running sums that start again wherever the ascending `keys` change.
Array sums_by_key(const Array &keys, Array values) {
  const Array places = ops::positions(keys, keys.shape());
  for (Count reach = 1; reach < keys.size(); reach *= 2) {
    const Array earlier = places - reach;
    const Array is_same = looked_up(keys, earlier, -1) == keys;
    if (max(is_same).item() == 0) {
      break;
    }
    values += where(is_same, looked_up(values, earlier), 0);
  }
  return values;
}

} // namespace

Array take(const Array &source, const Array &indices, Axis axis) {
  const Array x = axis ? source : ops::colours_of(source);
  const Shape shape = axis ? x.shape() : Shape{x.size()};
  const int along = ops::axis_of("take", shape, axis.value_or(0));
  std::vector<Count> lengths(shape.begin(), shape.begin() + along);
  const Count outer = Shape(lengths).size();
  const Count inner = ops::walks_of(shape)[along].stride;
  lengths.insert(lengths.end(), indices.shape().begin(), indices.shape().end());
  lengths.insert(lengths.end(), shape.begin() + along + 1, shape.end());
  if (lengths.size() > Shape::max_axes) {
    fail("take: shapes {} and {} would give more than 3 axes", x.shape(), indices.shape());
  }
  const Count length = shape[along];
  const Array wanted = checked("take", x, indices, length);
  Array taken;
  if (outer * inner == 1) {
    taken = looked_up(x, wanted);
  } else if (inner == 1) {
    taken = looked_up(plain(x, {outer, length}), ops::positions(x, {outer, 1}), flat(wanted));
  } else {
    ops::expect_exact_indices("take", outer * length);
    taken = ops::rows_at(plain(x, {outer * length, inner}),
                         ops::positions(x, {outer, 1}) * length + flat(wanted));
  }
  ops::expect_exact_indices("take", std::max(outer, inner));
  ops::Value result = plain(taken, Shape(lengths)).value();
  result.meaning = x.value().meaning_for(result.shape);
  return Array(std::move(result));
}

Array scatter_add(const Array &x, const Array &indices, const Operand &values) {
  const Array targets = flat(checked("scatter_add", x, indices, x.size()));
  const Array given =
      values.array() != nullptr ? *values.array() : ops::filled(x, {}, values.number());
  if (ops::broadcast_shape(given.shape(), indices.shape()) != indices.shape()) {
    fail("scatter_add: expected values that broadcast to the indices' shape {}, got {}",
         indices.shape(), given.shape());
  }
  if (indices.size() == 0) {
    return x;
  }
  const Array order = argsort(targets);
  const Array keys = looked_up(targets, order);
  const Array sums = sums_by_key(
      keys, looked_up(plain(given, given.shape()) + ops::filled(x, indices.shape(), 0), order));
  const Array places = ops::positions(x, x.shape());
  const Array last = ops::count_up_to(keys, places) - 1;
  return x + where(looked_up(keys, last, -1) == places, looked_up(sums, last), 0);
}

Array argwhere(const Array &mask) {
  const Array x = ops::colours_of(mask);
  ops::expect_exact_indices("argwhere", x.size());
  const Array ranks = cumsum(flat(x) != 0);
  const auto count = x.size() == 0 ? 0 : static_cast<Count>(slice(ranks, {-1}).item());
  const int axes = x.shape().axes();
  if (count == 0 || axes == 0) {
    return ops::filled(x, {count, axes}, 0);
  }
  Array rest = ops::count_up_to(ranks, ops::positions(x, {count}));
  std::vector<Array> columns(axes);
  for (int axis = axes - 1; axis > 0; --axis) {
    columns[axis] = mod(rest, x.shape()[axis]);
    rest = round((rest - columns[axis]) / x.shape()[axis]);
  }
  columns[0] = rest;
  return stack(columns, 1);
}

} // namespace gpgpu
