#include "core/fail.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <numeric>

namespace gpgpu {

Shape::Shape(std::span<const std::int64_t> lengths) : axes_(static_cast<int>(lengths.size())) {
  if (lengths.size() > max_axes) {
    fail("shape: expected at most {} axes, got ({})", max_axes, fmt::join(lengths, ", "));
  }
  std::copy(lengths.begin(), lengths.end(), lengths_.begin());
  std::int64_t elements = 1;
  for (const std::int64_t length : lengths) {
    if (length < 0) {
      fail("shape: expected no negative length, got {}", *this);
    }
    if (length > max_size / elements) {
      fail("shape: expected at most {} elements, got {}", max_size, *this);
    }
    elements *= std::max<std::int64_t>(length, 1);
  }
}

std::int64_t Shape::size() const {
  return std::accumulate(begin(), end(), std::int64_t{1}, std::multiplies<>());
}

std::int64_t Shape::operator[](int axis) const {
  if (axis < -axes_ || axis >= axes_) {
    fail("shape {} has no axis {}", *this, axis);
  }
  return lengths_[axis < 0 ? axis + axes_ : axis];
}

std::string to_string(const Shape &shape) {
  return fmt::format("({}{})", fmt::join(shape, ", "), shape.axes() == 1 ? "," : "");
}

} // namespace gpgpu
