#pragma once

#include <gpgpu/array.hpp>

/// Reductions over one axis, or over everything. They skip alpha, and a NaN reaches the result.
namespace gpgpu {

/// Adds pairwise, so the error grows with the logarithm of the length.
Array sum(const Array &x, Axis axis = {});
Array prod(const Array &x, Axis axis = {});
Array min(const Array &x, Axis axis = {});
Array max(const Array &x, Axis axis = {});
Array mean(const Array &x, Axis axis = {});
/// Divides by the number of elements. It stays right however large the mean is beside the spread.
Array var(const Array &x, Axis axis = {});
/// Write `gpgpu::std(x)`: unqualified, the name is the standard library's.
Array std(const Array &x, Axis axis = {});
/// The square root of the sum of squares, without overflow.
Array norm(const Array &x, Axis axis = {});
/// The first index of the extreme, or of a NaN. Without an axis, it counts in row-major order.
Array argmin(const Array &x, Axis axis = {});
Array argmax(const Array &x, Axis axis = {});

} // namespace gpgpu
