#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/ordering.hpp>

namespace gpgpu {
namespace {

using ops::NodePtr;
using shading::each_term;
using shading::same_column;
using shading::same_row;

constexpr const char *with_own =
    "b + vec4(a.x, a.x + a.y, a.x + a.y + a.z, (a.x + a.y) + (a.z + a.w))";
constexpr const char *without_own = "b + vec4(0.0, a.x, a.x + a.y, a.x + a.y + a.z)";

/// Running sums along the rows of a grid. What comes before each cell is a scan of the cells'
/// totals, so the work is linear. If the rows are `chained`, each goes on where the last one ends.
// NOLINTNEXTLINE(misc-no-recursion): each level is a quarter of the one before.
NodePtr scanned(ops::Engine &engine, const NodePtr &node, bool chained, const char *within_cell) {
  const Grid grid = node->grid();
  const auto totals = [&](const Grid &shorter, const shading::Read &read, Count terms) {
    return ops::fold(engine, shorter, {.name = "cumsum", .reads = {read}}, terms, {node});
  };
  NodePtr before = ops::constant(engine, grid, 0);
  if (grid.cells().x > 1) {
    const Grid cells{grid.rows, grid.cells().x};
    const NodePtr sums =
        totals(cells, {.row = {same_row}, .column = {same_column(cells).scaled(lanes) + each_term}},
               lanes);
    before = ops::view(engine, grid, "cumsum", {.row = {same_row}, .column = {{.cell = 1}}},
                       scanned(engine, sums, chained, without_own));
  } else if (chained && grid.rows > 1) {
    const Grid rows{1, grid.rows};
    const NodePtr sums =
        totals(rows, {.row = {same_column(rows)}, .column = {each_term}}, grid.columns);
    before = ops::view(engine, grid, "cumsum", {.column = {same_row}},
                       scanned(engine, sums, false, without_own));
  }
  return ops::apply(engine, grid, {"cumsum", within_cell}, {node, before});
}

} // namespace

Array cumsum(const Array &x, Axis axis) {
  const Array source = axis ? ops::colours_of(x) : ops::flat(ops::colours_of(x));
  const int along = ops::axis_of("cumsum", source.shape(), axis.value_or(0));
  const Array lines = ops::lines_along(source, along);
  ops::Engine &engine = *x.value().engine;
  const bool is_one_line = lines.shape()[0] == 1;
  const Grid grid =
      ops::grid_of(is_one_line ? Shape{source.size()} : lines.shape(), engine.capabilities());
  const Array sums = lines.value().changed(lines.shape(), [&](const NodePtr &part) {
    return x.size() == 0 ? part
                         : scanned(engine, ops::regrid(engine, part, grid), is_one_line, with_own);
  });
  return ops::derived_from(x, ops::from_lines(sums, source.shape(), along));
}

} // namespace gpgpu
