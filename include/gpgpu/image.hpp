#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/colour.hpp>
#include <gpgpu/filters.hpp>
#include <gpgpu/geometry.hpp>

/// All picture operations. Those in this file make an array a picture, and set its depth.
namespace gpgpu {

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
