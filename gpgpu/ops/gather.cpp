#include "ops/layout.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

namespace gpgpu::ops {
namespace {

/// From the first element of `cells` to the last, in row-major order.
Range elements_in(const Grid &grid, Rect cells) {
  const Range columns = cells.x.scaled(grid.columns_per_cell()) & Range{0, grid.columns};
  const Range pixels{cells.y.begin * grid.columns + columns.begin,
                     cells.y.last() * grid.columns + columns.end};
  return {std::min(pixels.begin * grid.channels, grid.size() - 1),
          std::min(pixels.end * grid.channels, grid.size())};
}

Rect cells_with(const Grid &grid, Range elements) {
  const Range pixels = elements.in_groups_of(grid.channels);
  const Range rows = pixels.in_groups_of(grid.columns);
  const Range columns =
      rows.size() == 1 ? pixels.shifted(-rows.begin * grid.columns) : Range{0, grid.columns};
  return {columns.in_groups_of(grid.columns_per_cell()), rows};
}

/// A range that holds the source of each of `elements`.
Range sources_of(Range elements, const std::vector<Walk> &walks) {
  Range sources{0, 1};
  for (std::size_t axis = walks.size(); axis-- > 0;) {
    const Walk &walk = walks[axis];
    const Range indices = touched(elements, walk.length, Border::wrap);
    Range reached =
        spanning(walk.start + walk.step * indices.begin, walk.start + walk.step * indices.last());
    if (walk.period > 0) {
      reached = touched(reached, walk.period, Border::wrap);
    }
    sources = {sources.begin + reached.begin * walk.stride,
               sources.end + reached.last() * walk.stride};
    elements = elements.in_groups_of(walk.length);
  }
  return sources;
}

} // namespace

NodePtr gather(Engine &engine, const NodePtr &node, std::vector<Walk> walks, const Grid &grid,
               Count offset) {
  if (const auto *same = node->as<shader::Constant>()) {
    return constant(engine, grid, same->value);
  }
  walks.insert(walks.begin(), Shape::max_axes - walks.size(), Walk{});
  const Grid source = node->grid();
  graph::Custom custom{.name = "a slice or a change of layout",
                       .code = {.glsl = std::string(shader::embedded("kernels/gather"))},
                       .reaches = {},
                       .gathers = true,
                       .counts_elements = true};
  const auto append = [&](std::initializer_list<Count> numbers) {
    for (const Count number : numbers) {
      custom.code.integers.push_back(static_cast<int>(number));
    }
  };
  for (const Walk &walk : walks) {
    append({walk.start, walk.step, walk.period, walk.stride});
  }
  append({walks[1].length, walks[2].length, offset, 0});
  append({grid.columns, grid.channels, source.columns, source.channels});
  custom.reaches.push_back(
      {"x", [=](Rect cells) {
         return cells_with(source, sources_of(elements_in(grid, cells), walks).shifted(offset));
       }});
  return engine.add(grid, Precision::full, std::move(custom), {node});
}

} // namespace gpgpu::ops
