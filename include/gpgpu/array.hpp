#pragma once

#include <gpgpu/shape.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

namespace gpgpu {

namespace ops {
struct Value;
}
class Traced;

/// One axis, where -1 is the last; or none, for all elements.
using Axis = std::optional<int>;

/// Whether the last of a picture's 2 or 4 channels is opacity.
enum class Alpha { straight, none };

/// What an array remembers when it is a picture.
struct PictureInfo {
  int depth = 8; ///< Bits per channel of the deepest input: 8, 16, or 32 for floats.
  Alpha alpha = Alpha::straight;
  /// An ICC profile. It is carried to the output, not applied.
  std::shared_ptr<const std::vector<std::uint8_t>> colour_profile{};
  /// As EXIF has it: "2024:06:30 18:05:59", perhaps followed by "+02:00".
  std::string date_taken{};
};

/// float32 numbers on 0 to 3 axes, row-major. Immutable, cheap to copy, and lazy: operations check
/// their arguments at once, but nothing runs until a result is read or `eval` is called.
class Array {
public:
  /// Holds nothing until it is assigned to.
  Array() = default;
  explicit Array(ops::Value value);

  [[nodiscard]] const Shape &shape() const;
  [[nodiscard]] std::int64_t size() const { return shape().size(); }
  [[nodiscard]] bool is_complex() const;
  [[nodiscard]] std::optional<PictureInfo> picture() const;

  /// Starts the work and keeps the result on the device.
  Array eval() const; // NOLINT(modernize-use-nodiscard)
  /// Fills `out`, which has one float per element, or two if the array is complex.
  void read(std::span<float> out) const;
  /// Fills `out` with a picture's levels: 0 to 1 is clipped and rounded to 0 to 255.
  void read(std::span<std::uint8_t> out) const;
  /// The same with levels from 0 to 65535.
  void read(std::span<std::uint16_t> out) const;
  [[nodiscard]] std::vector<float> to_vector() const;
  /// The number in an array of one real element.
  [[nodiscard]] float item() const;

  /// One element, inside a lambda given to `Context::generate`.
  template <class... Indices> Traced operator()(const Indices &...indices) const;

  /// The library's own view of the array.
  [[nodiscard]] const ops::Value &value() const;

private:
  std::shared_ptr<const ops::Value> value_;
};

/// An argument that may be an array or a plain number.
class Operand {
public:
  // NOLINTBEGIN(google-explicit-constructor)
  Operand(Array array) : held_(std::move(array)) {}
  template <class Number> Operand(Number number) requires std::is_arithmetic_v<Number> {
    if constexpr (std::is_integral_v<Number>) {
      held_ = static_cast<std::int64_t>(number);
    } else {
      held_ = static_cast<float>(number);
    }
  }
  // NOLINTEND(google-explicit-constructor)

  /// Null for a number.
  [[nodiscard]] const Array *array() const { return std::get_if<Array>(&held_); }
  /// Null unless the number was given as an integer.
  [[nodiscard]] const std::int64_t *integer() const { return std::get_if<std::int64_t>(&held_); }
  [[nodiscard]] float number() const {
    return integer() != nullptr ? static_cast<float>(*integer()) : std::get<float>(held_);
  }

private:
  std::variant<float, std::int64_t, Array> held_;
};

} // namespace gpgpu
