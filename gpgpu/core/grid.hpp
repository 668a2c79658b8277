#pragma once

#include "core/rect.hpp"

namespace gpgpu {

/// A shader works on cells of four lanes.
constexpr int lanes = 4;

/// How an array's elements, in row-major order, lie in rows of cells. With one channel a cell is
/// four columns; with 2 to 4 it is one column, a pixel. Lanes that hold no element are undefined.
struct Grid {
  Count rows = 1;
  Count columns = 1;
  int channels = 1;
  /// Columns that the last row lacks, where a long vector is folded into rows.
  Count missing = 0;

  [[nodiscard]] bool has_pixels() const { return channels > 1; }
  [[nodiscard]] int columns_per_cell() const { return has_pixels() ? 1 : lanes; }
  [[nodiscard]] Point cells() const { return {ceil_div(columns, columns_per_cell()), rows}; }
  [[nodiscard]] Count size() const { return (rows * columns - missing) * channels; }

  friend bool operator==(const Grid &, const Grid &) = default;
};

} // namespace gpgpu
