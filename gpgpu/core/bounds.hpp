#pragma once

#include <algorithm>
#include <cmath>

namespace gpgpu {

/// What is known of an array's values without computing them. By default, nothing. It decides which
/// work a device without float32 can do right.
struct Bounds {
  enum class Values {
    any,
    levels, ///< 8-bit levels as they were uploaded.
    truths, ///< Exactly 0, or about 1.
  };

  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  /// An estimate of how far the device's results are from the true ones.
  double error = 0;
  Values values = Values::any;
  /// Whether an 8-bit picture is among the sources.
  bool from_picture = false;

  /// If so, there is no infinity and no NaN.
  [[nodiscard]] bool is_known() const { return std::isfinite(low) && std::isfinite(high); }
  [[nodiscard]] double magnitude() const { return std::max(-low, high); }
  [[nodiscard]] bool fits_fixed_point() const { return magnitude() <= 2; }
};

/// The most that rounding to `bits` significant bits changes a value up to `magnitude`.
inline double rounding_error(double magnitude, int bits) {
  return magnitude > 0 ? std::exp2(std::ceil(std::log2(magnitude)) - 1 - bits) : 0;
}

} // namespace gpgpu
