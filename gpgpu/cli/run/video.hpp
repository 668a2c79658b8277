#pragma once

#include "io/file.hpp"

#include <gpgpu/context.hpp>

namespace gpgpu::cli {

/// Raw frames as ffmpeg reads and writes them. `yuv420p` has BT.601's colours and limited range.
struct RawFormat {
  enum class Pixels { gray, rgb24, rgba, yuv420p };

  std::int64_t width = 0;
  std::int64_t height = 0;
  Pixels pixels = Pixels::rgb24;

  /// From "1280x720:rgb24". Throws `Error`.
  static RawFormat parse(std::string_view text);
  /// For writing `picture`. Three colours stay `yuv420p` if the input is.
  static RawFormat of(const Array &picture, std::optional<RawFormat> input);

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] Array picture_of(const Context &gpu, io::ByteView frame) const;
  /// The pictures whose 8-bit levels, one after another, are the frame.
  [[nodiscard]] std::vector<Array> planes_of(const Context &gpu, const Array &picture) const;

  friend bool operator==(const RawFormat &, const RawFormat &) = default;
};

} // namespace gpgpu::cli
