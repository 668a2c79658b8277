#include "ops/image/stencil.hpp"

#include "ops/nodes.hpp"

namespace gpgpu::ops {
namespace {

shading::Read own_position(const Grid &grid) {
  return {{shading::same_row}, {shading::same_column(grid)}, shading::same_channel(grid)};
}

/// Whole rows of taps. Bands of the same form share a program.
std::vector<Range> bands_of(const std::vector<Point> &taps) {
  std::vector<Range> bands;
  for (Range row; row.end < std::ssize(taps);) {
    for (row.begin = row.end; row.end < std::ssize(taps) && taps[row.end].y == taps[row.begin].y;) {
      ++row.end;
    }
    if (bands.empty() || row.end - bands.back().begin > shading::most_unrolled_terms) {
      bands.push_back(row);
    }
    bands.back().end = row.end;
  }
  return bands;
}

NodePtr over_band(const Source &source, const Stencil &stencil, shading::Kernel kernel,
                  Range band) {
  const bool is_whole = band.size() == std::ssize(stencil.taps);
  Grid grid = source.node->grid();
  const Point outputs = stencil.outputs.value_or(Point{grid.columns, grid.rows});
  grid = {outputs.y, outputs.x, grid.channels};
  shading::Read read = own_position(grid);
  read.absorbs = is_whole ? source.absorbs : 0;
  read.row.index = read.row.index.scaled(stencil.step.y);
  read.row.index.offset = is_whole ? 0 : stencil.taps[band.begin].y;
  read.row.starts_anywhere = !is_whole;
  read.column.index = read.column.index.scaled(stencil.step.x);
  read.row.border = read.column.border = source.border;
  for (Count tap = band.begin; tap < band.end; ++tap) {
    read.row.offsets.push_back(stencil.taps[tap].y - read.row.index.offset);
    read.column.offsets.push_back(stencil.taps[tap].x);
    if (!stencil.weights.empty()) {
      kernel.weights.push_back(stencil.weights[tap]);
    }
  }
  kernel.name = source.operation;
  kernel.reads.assign(1 + stencil.others.size(), own_position(grid));
  kernel.reads[0] = read;
  std::vector<NodePtr> inputs = stencil.others;
  inputs.insert(inputs.begin(), source.node);
  return fold(source.engine, grid, std::move(kernel), band.size(), std::move(inputs),
              stencil.precision, stencil.bounds);
}

} // namespace

std::vector<Point> square(Count radius) {
  std::vector<Point> taps;
  for (Count y = -radius; y <= radius; ++y) {
    for (Count x = -radius; x <= radius; ++x) {
      taps.push_back({x, y});
    }
  }
  return taps;
}

NodePtr over(const Source &source, const Stencil &stencil, const shading::Kernel &kernel) {
  NodePtr total;
  for (const Range band : bands_of(stencil.taps)) {
    const NodePtr part = over_band(source, stencil, kernel, band);
    if (total) {
      source.engine.evaluate(total); // Or all parts would be stored at once.
    }
    total = !total ? part
                   : ops::apply(source.engine, part->grid(),
                                {std::string(source.operation), kernel.combine}, {total, part},
                                stencil.precision, stencil.bounds);
  }
  return total;
}

NodePtr weighted_sum(const Source &source, Stencil stencil) {
  stencil.bounds =
      bounds_of_filter(source.node->bounds(), stencil.weights, std::ssize(stencil.weights),
                       source.engine.capabilities().precision_bits);
  return over(source, stencil, {});
}

NodePtr along_line(const Source &source, Direction direction, Count radius, shading::Kernel kernel,
                   const NodePtr &table) {
  const Grid &grid = source.node->grid();
  const Count terms = 2 * radius + 1;
  shading::Read read = own_position(grid);
  shading::Coordinate &moving = direction == Direction::down ? read.row : read.column;
  moving.index = moving.index + shading::Index{.term = 1, .offset = -radius};
  moving.border = source.border;
  kernel.name = source.operation;
  kernel.loops = terms > shading::most_unrolled_terms / 2;
  read.absorbs = kernel.loops ? 0 : source.absorbs;
  kernel.reads = {read};
  if (table) {
    kernel.reads.push_back({.column = {shading::each_term}});
    return fold(source.engine, grid, std::move(kernel), terms, {source.node, table});
  }
  const Bounds bounds = bounds_of_choice(source.node->bounds());
  return fold(source.engine, grid, std::move(kernel), terms, {source.node},
              source.node->precision(), bounds);
}

} // namespace gpgpu::ops
