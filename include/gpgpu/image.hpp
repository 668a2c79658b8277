#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/border.hpp>

#include <cstdint>

/// Picture operations. They also take plain matrices and height x width x 2 to 4 arrays. Filters
/// work on the values as stored, and weight colour by alpha.
namespace gpgpu {

/// The radius is 3 sigma, rounded up.
Array gaussian_blur(const Array &x, float sigma, Border border = Border::edge);

/// All but `nearest` antialias when they shrink.
enum class Filter { lanczos, cubic, bilinear, area, nearest };

/// Give `scale`, or one side to keep the proportions, or both sides.
struct ResizeOptions {
  std::int64_t width = 0;
  std::int64_t height = 0;
  double scale = 0;
  Filter filter = Filter::lanczos;
};

Array resize(const Array &x, const ResizeOptions &options);

/// Clips to 0 to 1 and rounds to the nearest of 2^bits levels; NaN becomes 0. A result of 8 bits is
/// stored in bytes, which is the fastest way to end a chain of picture operations.
Array quantize(const Array &x, int bits);

/// Marks an array as a picture. Levels are scaled to 0 to 1; other numbers are taken as they are.
Array as_picture(const Array &x);
Array as_picture(const Array &x, const PictureInfo &info);
/// The same values as plain numbers, with any alpha as one more channel.
Array as_numbers(const Array &x);
/// Marks whole numbers as the levels of a picture of 8 or 16 bits, as loading such a `.npy` does.
Array as_levels(const Array &x, int bits);

} // namespace gpgpu
