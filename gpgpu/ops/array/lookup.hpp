#pragma once

#include "ops/value.hpp"

/// Reads at computed indices, each of which is at most 2^24.
namespace gpgpu::ops {

/// The elements of `table` at row-major `indices`, and `otherwise` where there is no such element.
Array looked_up(const Array &table, const Array &indices, float otherwise = 0);

/// The same by the row and the column in a matrix of any size. The two broadcast together.
Array looked_up(const Array &matrix, const Array &rows, const Array &columns);
/// A row of `matrix` for each element of `rows`, or zeros where there is no such row.
Array rows_at(const Array &matrix, const Array &rows);

/// For each of `targets`, how many elements of the ascending `sorted` are at most that, or below
/// it.
Array count_up_to(const Array &sorted, const Array &targets);
Array count_below(const Array &sorted, const Array &targets);

} // namespace gpgpu::ops
