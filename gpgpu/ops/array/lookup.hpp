#pragma once

#include "ops/value.hpp"

/// Reads at computed indices, from a table of any size up to 2^24 elements.
namespace gpgpu::ops {

/// The elements of `table` at row-major `indices`, and `otherwise` where there is no such element.
Array looked_up(const Array &table, const Array &indices, float otherwise = 0);

/// For each of `targets`, how many elements of the ascending `sorted` are at most that, or below
/// it.
Array count_up_to(const Array &sorted, const Array &targets);
Array count_below(const Array &sorted, const Array &targets);

} // namespace gpgpu::ops
