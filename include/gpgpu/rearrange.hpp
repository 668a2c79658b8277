#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/border.hpp>

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

/// Operations that move elements without changing them.
namespace gpgpu {

/// Reverses the axes. A picture keeps its channels last.
Array transpose(const Array &x);

/// The same elements in the same order. It costs nothing.
Array reshape(const Array &x, const Shape &shape);

/// NumPy's `start:stop:step`.
struct Slice {
  std::optional<std::int64_t> start{};
  std::optional<std::int64_t> stop{};
  std::int64_t step = 1;
};

/// An index, which drops its axis, or a slice. Negative positions count from the end.
using Subscript = std::variant<std::int64_t, Slice>;

/// `slice(x, {Slice{.stop = 10}, -1})` is NumPy's `x[:10, -1]`.
Array slice(const Array &x, const std::vector<Subscript> &subscripts);

/// Joins arrays along an axis that they have, or along a new one.
Array concatenate(const std::vector<Array> &arrays, int axis = 0);
Array stack(const std::vector<Array> &arrays, int axis = 0);

/// Reverses one axis, or all.
Array flip(const Array &x, Axis axis = {});
/// Moves elements on by `shift`, and those that leave come in at the start. Without an axis, they
/// move in row-major order.
Array roll(const Array &x, std::int64_t shift, Axis axis = {});

struct Margins {
  std::int64_t before = 0;
  std::int64_t after = 0;
};

/// Extends each axis by its margins; a single pair serves all axes, except the channels of a
/// picture.
Array pad(const Array &x, const std::vector<Margins> &margins, Border border = Border::zero);

} // namespace gpgpu
