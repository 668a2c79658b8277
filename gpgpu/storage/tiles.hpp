#pragma once

#include "core/grid.hpp"
#include "storage/pool.hpp"

#include <span>

namespace gpgpu::storage {

/// A texture that holds some of an array's cells.
struct Window {
  Lease texture;
  Rect cells;
};

/// A stored array: its cells, cut into tiles that each fit a texture.
class Tiles {
public:
  Tiles(Pool &pool, const Grid &grid, const Format &format, bool linear = false);

  [[nodiscard]] const Grid &grid() const { return grid_; }
  [[nodiscard]] bool is_in(const Pool &pool) const { return pool_ == &pool; }
  [[nodiscard]] const Format &format() const { return *format_; }
  /// The cells of each tile that `cells` touches.
  [[nodiscard]] std::vector<Rect> touching(Rect cells) const;
  [[nodiscard]] std::vector<Rect> all() const { return touching(rect_of(grid_.cells())); }
  [[nodiscard]] bool in_one_tile(Rect cells) const { return cells.in_groups_of(tile_).area() == 1; }

  /// One texture with all of `cells`: their own tile, or else a copy.
  [[nodiscard]] Window window(Rect cells) const;
  /// A copy of `cells` in a buffer.
  [[nodiscard]] Window buffer(Rect cells) const;

  /// A copy of `count` rows, from row `first` on and `step` apart.
  [[nodiscard]] Tiles rows(Count first, Count step, Count count) const;
  /// A copy that is only for reading back, which the device makes in its own time.
  [[nodiscard]] Tiles in_buffers() const;
  /// `whole` names a texture with all the cells.
  void copy_from(unsigned whole);

  /// Both take the elements in row-major order, each as wide as a lane of the format.
  void write(std::span<const std::byte> elements);
  void read(std::span<std::byte> elements) const;

private:
  [[nodiscard]] Window tile_with(Rect cells) const;
  [[nodiscard]] Window copy(Rect cells, bool linear) const;

  Pool *pool_;
  Grid grid_;
  const Format *format_;
  Point tile_;
  std::vector<std::unique_ptr<Tile>> tiles_;
};

/// How far over the device's limits a copy of this many cells would be; up to 1 fits.
double window_load(Point cells, const Format &format, const Capabilities &capabilities);

} // namespace gpgpu::storage
