#pragma once

#include "io/file.hpp"

#include <gpgpu/shape.hpp>

namespace gpgpu::io {

/// A picture on the host, between a codec and the device.
struct Picture {
  std::int64_t height = 0;
  std::int64_t width = 0;
  int channels = 1;
  int depth = 8;
  Bytes samples{}; ///< Row-major; 16-bit ones in the host's byte order.
  Bytes colour_profile{};

  /// Throws at a size that no array can have.
  [[nodiscard]] Shape shape() const {
    return channels == 1 ? Shape{height, width} : Shape{height, width, channels};
  }
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(shape().size() * depth / 8);
  }
  [[nodiscard]] bool is_grey() const { return channels < 3; }
};

/// Turns the picture as the orientation in `exif`, a TIFF structure, says.
void turn_upright(Picture &picture, ByteView exif);

/// The colour profile, unless it describes another kind of colours than the picture has.
ByteView fitting_profile(const Picture &picture);

} // namespace gpgpu::io
