#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>

namespace gpgpu {

/// The lengths of 0 to 3 axes, outermost first: `{}` is one number, `{rows, columns}` a matrix.
class Shape {
public:
  static constexpr int max_axes = 3;
  /// Shaders count elements in 32-bit integers.
  static constexpr std::int64_t max_size = 2'000'000'000;

  Shape() = default;
  template <std::integral... Rest>
  Shape(std::integral auto first, Rest... rest) // NOLINT(google-explicit-constructor)
      : Shape(std::array{static_cast<std::int64_t>(first), static_cast<std::int64_t>(rest)...}) {}
  /// Throws at a negative length, too many axes or too many elements.
  explicit Shape(std::span<const std::int64_t> lengths);

  [[nodiscard]] int axes() const { return axes_; }
  /// The number of elements.
  [[nodiscard]] std::int64_t size() const;
  /// The length of an axis; -1 is the last.
  [[nodiscard]] std::int64_t operator[](int axis) const;
  [[nodiscard]] const std::int64_t *begin() const { return lengths_.data(); }
  [[nodiscard]] const std::int64_t *end() const { return lengths_.data() + axes_; }

  friend bool operator==(const Shape &, const Shape &) = default;

private:
  std::array<std::int64_t, max_axes> lengths_{};
  int axes_ = 0;
};

/// As NumPy writes it: `()`, `(5,)`, `(2, 3)`.
std::string to_string(const Shape &shape);

} // namespace gpgpu
