#pragma once

#include "io/file.hpp"

#include <gpgpu/array.hpp>

#include <optional>

namespace gpgpu::io {

/// A picture on the host, between a codec and the device.
struct Picture {
  std::int64_t height = 0;
  std::int64_t width = 0;
  int channels = 1;
  int depth = 8;
  Bytes samples{}; ///< Row-major; in the host's byte order, and floats at a depth of 32.
  Alpha alpha = Alpha::straight;
  Bytes colour_profile{};
  std::string date_taken{};

  /// Throws at a size that no array can have.
  [[nodiscard]] Shape shape() const {
    return channels == 1 ? Shape{height, width} : Shape{height, width, channels};
  }
  [[nodiscard]] std::size_t bytes() const {
    return static_cast<std::size_t>(shape().size() * depth / 8);
  }
  [[nodiscard]] bool is_grey() const { return channels < 3; }

  /// Calls `use` with a span of the samples in their own type.
  template <class Use> auto with_samples(Use use) {
    if (depth == 8) {
      return use(std::span(samples));
    }
    if (depth == 16) {
      return use(std::span(reinterpret_cast<std::uint16_t *>(samples.data()), samples.size() / 2));
    }
    return use(std::span(reinterpret_cast<float *>(samples.data()), samples.size() / 4));
  }
};

/// Pixels in a byte. Deflate reaches 8256.
constexpr int best_compression = 10'000;

/// Throws at more than a file of this size may claim, so it comes before any allocation.
void expect_pixels_within_limit(std::int64_t width, std::int64_t height,
                                std::optional<std::uint64_t> file_size = {},
                                int pixels_in_a_byte = best_compression);

/// Each pixel becomes these of its channels.
void keep_channels(Picture &picture, const std::vector<int> &channels);

/// `orientation` is numbered as in EXIF and TIFF.
void turn_upright(Picture &picture, int orientation);

/// Of "2024:06:30 18:05:59", after which "+02:00" may follow.
constexpr std::size_t date_length = 19;

/// What comes before the TIFF structure in a JPEG's segment.
constexpr std::string_view exif_prefix{"Exif\0\0", 6};
/// Takes the orientation and the date from such a structure.
void apply_exif(Picture &picture, ByteView exif);
/// A segment with the date and nothing else; empty without a date.
Bytes exif_of(const Picture &picture);

/// The colour profile, unless it describes another kind of colours than the picture has.
ByteView fitting_profile(const Picture &picture);

} // namespace gpgpu::io
