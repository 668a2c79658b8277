#include "ops/custom/indexing.hpp"

#include "core/border.hpp"
#include "ops/value.hpp"

#include <fmt/format.h>

namespace gpgpu::ops {

std::vector<Count> Indexing::extents() const {
  return {shape_.begin(), is_picture_shape(shape_) ? shape_.begin() + 2 : shape_.end()};
}

std::vector<Range> Indexing::indices_in(Rect cells) const {
  const Range columns = cells.x.scaled(grid_.columns_per_cell()) & Range{0, grid_.columns};
  switch (axes()) {
  case 1:
    return {{cells.y.begin * grid_.columns + columns.begin,
             cells.y.last() * grid_.columns + columns.end}};
  case 2: return {cells.y, columns};
  case 3:
    return {cells.y.in_groups_of(shape_[1]), touched(cells.y, shape_[1], Border::wrap), columns};
  default: return {};
  }
}

Rect Indexing::cells_with(const std::vector<Range> &indices) const {
  Rect found = rect_of({1, 1});
  if (axes() == 1) {
    found = {touched(indices[0], grid_.columns, Border::wrap),
             indices[0].in_groups_of(grid_.columns)};
  } else if (axes() == 2) {
    found = {indices[1], indices[0]};
  } else if (axes() == 3) {
    found = {indices[2],
             {indices[0].begin * shape_[1] + indices[1].begin,
              indices[0].last() * shape_[1] + indices[1].end}};
  }
  return found.in_groups_of({grid_.columns_per_cell(), 1});
}

std::string Indexing::position(std::string_view lengths) const {
  switch (axes()) {
  case 1: return fmt::format("i / {0}, i - i / {0} * {0}, 0", fold_width_);
  case 2: return shape_.axes() == 3 ? "i, j, k" : "i, j, 0";
  case 3: return fmt::format("i * {}.y + j, k, 0", lengths);
  default: return "0, 0, 0";
  }
}

std::string Indexing::indices() const {
  switch (axes()) {
  case 1: return fmt::format("ivec3(index_edge(row * {} + column, shape.x), 0, 0)", fold_width_);
  case 2: return "ivec3(row, column, channel)";
  case 3: return "ivec3(quotient(row, shape.y), remainder(row, shape.y), column)";
  default: return "ivec3(0)";
  }
}

} // namespace gpgpu::ops
