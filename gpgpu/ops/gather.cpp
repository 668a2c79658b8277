#include "ops/layout.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <fmt/ranges.h>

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
    if (walk.border) {
      reached = touched(reached, walk.extent, *walk.border);
    }
    sources = {sources.begin + reached.begin * walk.stride,
               sources.end + reached.last() * walk.stride};
    elements = elements.in_groups_of(walk.length);
  }
  return sources;
}

/// The two functions that glsl/kernels/gather.glsl leaves open.
std::string border_rules(const std::vector<Walk> &walks) {
  std::vector<std::string> moved;
  std::string filled = "false";
  for (const Walk &walk : walks) {
    const char axis = "xyz"[moved.size()];
    const std::string_view rule =
        name_of(walk.border == Border::zero ? Border::edge : walk.border.value_or(Border::edge));
    moved.push_back(walk.border ? fmt::format("index_{0}(at.{1}, lengths.{1})", rule, axis)
                                : fmt::format("at.{}", axis));
    filled += walk.border == Border::zero ? fmt::format(" || wanted.{0} != at.{0}", axis) : "";
  }
  return fmt::format("ivec3 rule(ivec3 at, ivec3 lengths) {{ return ivec3({}); }}\n"
                     "bool is_filled(ivec3 wanted, ivec3 at) {{ return {}; }}\n\n",
                     fmt::join(moved, ", "), filled);
}

} // namespace

NodePtr gather(Engine &engine, const NodePtr &node, std::vector<Walk> walks, const Grid &grid,
               Count offset) {
  const auto filling = std::find_if(walks.begin(), walks.end(),
                                    [](const Walk &walk) { return walk.border == Border::zero; });
  const bool fills = filling != walks.end();
  const float fill = fills ? filling->fill : 0;
  if (node->grid().size() == 0) {
    return constant(engine, grid, fill);
  }
  if (const auto *same = node->as<shading::Constant>(); same != nullptr && !fills) {
    return constant(engine, grid, same->value);
  }
  walks.insert(walks.begin(), Shape::max_axes - walks.size(), Walk{});
  const Grid source = node->grid();
  const auto of_axis = [&](std::size_t axis) {
    return std::array{walks[axis].start, walks[axis].step, walks[axis].extent, walks[axis].stride};
  };
  shading::CustomCode code{.glsl = border_rules(walks).append(shading::embedded("kernels/gather")),
                           .numbers = {fill}};
  for (const std::array<Count, lanes> &vector :
       {of_axis(0),
        of_axis(1),
        of_axis(2),
        {walks[1].length, walks[2].length, offset, 0},
        {grid.columns, grid.channels, source.columns, source.channels}}) {
    std::copy(vector.begin(), vector.end(), std::back_inserter(code.integers));
  }
  const auto footprint = [=](Rect cells) {
    return cells_with(source, sources_of(elements_in(grid, cells), walks).shifted(offset));
  };
  return custom(engine, grid,
                {.name = "a slice, a wrapped border or a change of layout",
                 .code = std::move(code),
                 .reaches = {{"x", footprint}},
                 .gathers = true,
                 .counts_elements = true},
                {node});
}

} // namespace gpgpu::ops
