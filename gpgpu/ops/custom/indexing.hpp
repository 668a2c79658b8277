#pragma once

#include "core/grid.hpp"

#include <gpgpu/shape.hpp>

#include <string>
#include <vector>

namespace gpgpu::ops {

/// Converts between the indices of a shape and the positions in its grid, on the host and in GLSL.
class Indexing {
public:
  Indexing(const Shape &shape, const Grid &grid, Count fold_width)
      : shape_(shape), grid_(grid), fold_width_(fold_width) {}

  /// The axes that a radius applies to: all but the channels of a picture.
  [[nodiscard]] std::vector<Count> extents() const;
  /// Ranges on those axes that hold every element of `cells`, and the reverse.
  [[nodiscard]] std::vector<Range> indices_in(Rect cells) const;
  [[nodiscard]] Rect cells_with(const std::vector<Range> &indices) const;

  /// "row, column, channel" in terms of `i`, `j` and `k`; `lengths` is the shape as an `ivec3`.
  [[nodiscard]] std::string position(std::string_view lengths) const;
  /// The indices as an `ivec3`, in terms of `row`, `column`, `channel` and `shape`.
  [[nodiscard]] std::string indices() const;

private:
  [[nodiscard]] std::size_t axes() const { return extents().size(); }

  Shape shape_;
  Grid grid_;
  Count fold_width_;
};

} // namespace gpgpu::ops
