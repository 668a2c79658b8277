#pragma once

#include "ops/layout.hpp"

/// What the operations that are made of other operations share.
namespace gpgpu::ops {

/// Counts a negative axis from the end. Throws if there is no such axis.
int axis_of(std::string_view operation, const Shape &shape, int axis);

/// `shape` with another length on one axis.
Shape with_length(const Shape &shape, int axis, Count length);

/// Throws unless float32 holds every index below `count`, and `count` itself.
void expect_exact_indices(std::string_view operation, Count count);

/// The elements of `x` as plain numbers in another shape, alpha included.
Array plain(const Array &x, const Shape &shape);
inline Array flat(const Array &x) { return plain(x, {x.size()}); }

/// `x` without its alpha, if it has one.
Array colours_of(const Array &x);

/// `result`, with the meaning that numbers computed from `source` have.
Array derived_from(const Array &source, const Array &result);

/// One value everywhere, on the device of `like`.
Array filled(const Array &like, const Shape &shape, float value);
Array uploaded(const Array &like, const Shape &shape, std::span<const float> values);

/// The elements of a real array, which steer an operation. Small uploads need no read-back.
std::vector<float> known_values(const Array &x);

/// The row-major index of each element.
NodePtr positions(Engine &engine, const Grid &grid);
Array positions(const Array &like, const Shape &shape);

Array identity(const Array &like, Count n);
Array normal(const Array &like, const Shape &shape, std::uint64_t seed);

/// A plain matrix with a row for each line of `x` along `axis`, and the way back to `shape`.
Array lines_along(const Array &x, int axis);
Array from_lines(const Array &lines, const Shape &shape, int axis);

/// `x` as each of `walks`, one for each of its axes, runs through it. That fuses where it can.
Array walked(const Array &x, const std::vector<Walk> &walks);

} // namespace gpgpu::ops
