#pragma once

#include <gpgpu/array.hpp>

#include <cstdint>

/// Scan, sort, gather and scatter. An index is a float32 like any element, so an operation that
/// would need one above 2^24 is refused. Those that check their indices, or whose shape depends on
/// the values, wait for the device. All but `scatter_add`, and `take` along an axis, skip alpha.
namespace gpgpu {

/// Running sums along an axis, or over all elements in row-major order.
Array cumsum(const Array &x, Axis axis = {});

/// Ascending, with NaN last.
Array sort(const Array &x, int axis = -1);
/// The indices that sort; equal elements keep their order.
Array argsort(const Array &x, int axis = -1);

/// A row with the indices of each element that is not 0.
Array argwhere(const Array &mask);

/// The elements at `indices` in row-major order, or the slices at them along an axis. Negative ones
/// count from the end, and one out of range is an error.
Array take(const Array &source, const Array &indices, Axis axis = {});

/// `x` with each of `values`, which broadcast to the shape of `indices`, added at its row-major
/// index.
Array scatter_add(const Array &x, const Array &indices, const Operand &values);

/// The counts in `bins` equal intervals. The last includes `high`; other values are left out.
Array histogram(const Array &x, std::int64_t bins, float low, float high);

} // namespace gpgpu
