#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/border.hpp>

/// Filters and edges, for pictures, plain matrices and height x width x 2 to 4 arrays. They work on
/// the values as stored. They weight colour by alpha; edge filters see the picture as it looks on
/// black, and keep its alpha. A radius r covers a square of 2r + 1 pixels.
namespace gpgpu {

/// The radius is 3 sigma, rounded up.
Array gaussian_blur(const Array &x, float sigma, Border border = Border::edge);
Array box_blur(const Array &x, int radius, Border border = Border::edge);

/// Flips `kernel`, a matrix or one row, whose centre is at half of each length, rounded down. Zero
/// weights cost nothing, a separable kernel takes two passes, and a large one the FFT. One that
/// adds up to 0 is an edge filter.
Array convolve(const Array &x, const Array &kernel, Border border = Border::edge);

/// `x + amount * (x - gaussian_blur(x, sigma))`.
Array sharpen(const Array &x, float sigma = 1, float amount = 1, Border border = Border::edge);

/// A blur that spares edges, within a disc of radius 1.5 `sigma_space`. Colours differ by the sum
/// of their channels' differences. Alpha is kept.
Array bilateral(const Array &x, float sigma_space, float sigma_color, Border border = Border::edge);

/// The median, the smallest and the largest of each channel; NaN wins. A median with a radius above
/// 2 takes many passes, and waits for the device.
Array median_filter(const Array &x, int radius, Border border = Border::edge);
Array erode(const Array &x, int radius, Border border = Border::edge);
Array dilate(const Array &x, int radius, Border border = Border::edge);

/// Each channel's gradient magnitude, with the 1 2 1 kernel: a step from 0 to 1 gives 4.
Array sobel(const Array &x, Border border = Border::edge);
/// The four neighbours less 4 times the centre.
Array laplacian(const Array &x, Border border = Border::edge);

// These three look at `gray(x)`, and wait for the device.

/// 1 on thin edges, where `sobel` passes `high`, or passes `low` and is connected to such a place.
Array canny(const Array &x, float low, float high);
/// The exact distance from each pixel to the nearest that is 0; infinity if there is none.
Array distance_transform(const Array &x);
/// Numbers the connected regions that are not 0, from 1 in reading order. `connectivity` is 4 or 8.
Array label(const Array &x, int connectivity = 8);

} // namespace gpgpu
