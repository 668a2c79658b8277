#pragma once

#include <gpgpu/array.hpp>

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

} // namespace gpgpu
