#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/border.hpp>

#include <cstdint>

/// Operations that move pixels. They weight colour by alpha. A position is (column, row), and whole
/// numbers are the centres of pixels.
namespace gpgpu {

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

/// The largest size within `width` and `height` that keeps the proportions and is no enlargement.
Array fit(const Array &x, std::int64_t width, std::int64_t height, Filter filter = Filter::lanczos);

/// The rectangle must lie within the picture.
Array crop(const Array &x, std::int64_t left, std::int64_t top, std::int64_t width,
           std::int64_t height);

struct WarpOptions {
  /// Of the result, where the operation does not fix them. 0 leaves the choice to it.
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// `bilinear` or `nearest`.
  Filter filter = Filter::bilinear;
  Border border = Border::zero;
};

/// Anticlockwise about the centre. By default the result grows to hold the corners, and quarter
/// turns are exact.
Array rotate(const Array &x, double degrees, const WarpOptions &options = {});

/// `matrix` takes positions in `x` to positions in the result: 2 x 3, or 3 x 3 for a perspective.
/// By default the result is as large as `x`. Where an affine one shrinks by more than 2 times, `x`
/// is blurred first.
Array warp(const Array &x, const Array &matrix, const WarpOptions &options = {});

/// Each pixel of the result is `x` at the position that the two matrices hold for it.
Array remap(const Array &x, const Array &columns, const Array &rows,
            const WarpOptions &options = {});

} // namespace gpgpu
