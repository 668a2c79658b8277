#pragma once

#include "ops/value.hpp"

#include <limits>

/// What the solvers share.
namespace gpgpu::ops {

constexpr float epsilon = std::numeric_limits<float>::epsilon();

/// `a` as plain numbers. Throws unless it is a real, finite matrix with some elements.
Array system_matrix(std::string_view operation, const Array &a, bool square);
/// `b` as a plain matrix. Throws unless it is real and finite, and has a row for each of `a`.
Array right_hand_sides(std::string_view operation, const Array &a, const Array &b);

/// Throws unless `solution` is finite.
Array within_range(std::string_view operation, const Array &solution);

/// The largest magnitude on each line along `axis`, or 1 where all are 0, shaped to broadcast.
Array scales_along(const Array &a, int axis);

/// Column k, as a matrix. Unlike a slice, it has the same program for every k.
Array column_of(const Array &matrix, Count k);

/// A footprint that keeps to one row, one column or both of a matrix, and elsewhere is the
/// output's.
graph::Reach at(std::optional<Count> row, std::optional<Count> column);

enum class Triangle { unit_lower, upper };

/// Solves with one triangle of the first rows and columns of `factors`, as many as `b` has rows.
Array substituted(const Array &factors, Triangle triangle, const Array &b);

} // namespace gpgpu::ops
