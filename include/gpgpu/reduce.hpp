#pragma once

#include <gpgpu/array.hpp>

#include <optional>

/// Reductions over one axis, or over everything. They skip alpha, and a NaN reaches the result.
namespace gpgpu {

using Axis = std::optional<int>;

/// Adds pairwise, so the error grows with the logarithm of the length.
Array sum(const Array &x, Axis axis = {});
Array min(const Array &x, Axis axis = {});
Array max(const Array &x, Axis axis = {});

} // namespace gpgpu
