#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/image/alpha.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/reduce.hpp>

namespace gpgpu {
namespace {

using ops::NodePtr;
using shading::each_term;
using shading::Index;
using shading::same_channel;
using shading::same_column;
using shading::same_row;

struct Reduction {
  std::string_view name;
  std::string_view combine;
  std::string_view identity;
  std::optional<float> of_nothing{};
};

/// Reduces a grid in stages. Each stage combines a few neighbours pairwise, so the whole is a tree.
class Stages {
public:
  Stages(ops::Engine &engine, const Reduction &reduction)
      : engine_(engine), reduction_(reduction) {}

  /// One row.
  [[nodiscard]] NodePtr down(NodePtr node) const {
    while (node->grid().rows > 1) {
      node = fewer_rows(node);
    }
    return node;
  }

  /// One element or pixel for each row.
  [[nodiscard]] NodePtr across(NodePtr node) const {
    while (node->grid().cells().x > 1) {
      node = fewer_cells(node);
    }
    return node->grid().has_pixels() ? node : lanes_of_each_row(node);
  }

  [[nodiscard]] NodePtr channels(const NodePtr &node) const {
    const Grid grid{node->grid().rows, node->grid().columns};
    return stage(grid, {.row = {same_row}, .column = {same_column(grid)}, .channel = each_term},
                 node->grid().channels, node);
  }

  /// One element.
  [[nodiscard]] NodePtr all(NodePtr node) const {
    // Reading along rows is the fastest, so the first stage does where they are long enough.
    for (bool first = true; node->grid().cells() != Point{1, 1}; first = false) {
      const Point cells = node->grid().cells();
      const bool along_rows = cells.x > cells.y || (first && cells.x >= most_terms);
      node = along_rows ? fewer_cells(node) : fewer_rows(node);
    }
    return node->grid().has_pixels() ? channels(node) : lanes_of_each_row(node);
  }

private:
  static constexpr Count most_terms = 16;

  /// Unpacking floats from bytes is long to compile, and makes each pass's own cost negligible.
  [[nodiscard]] Count terms_for(Count length) const {
    return length <= lanes || !engine_.capabilities().float_textures ? lanes : most_terms;
  }

  [[nodiscard]] NodePtr stage(const Grid &grid, shading::Read read, Count terms,
                              const NodePtr &input) const {
    read.absorbs = shading::Kernel::absorbs_all;
    return ops::fold(engine_, grid,
                     {.name = std::string(reduction_.name),
                      .reads = {read},
                      .combine = std::string(reduction_.combine),
                      .fill = std::string(reduction_.identity)},
                     terms, {input});
  }

  [[nodiscard]] NodePtr fewer_rows(const NodePtr &node) const {
    const Grid &old = node->grid();
    const Count terms = terms_for(old.rows);
    const Grid grid{ceil_div(old.rows, terms), old.columns, old.channels};
    return stage(grid,
                 {.row = {same_row.scaled(terms) + each_term, Border::zero},
                  .column = {same_column(grid)},
                  .channel = same_channel(grid)},
                 terms, node);
  }

  /// Whole cells are combined lane by lane, so no lanes are shuffled until the last stage.
  [[nodiscard]] NodePtr fewer_cells(const NodePtr &node) const {
    const Grid &old = node->grid();
    const Count terms = terms_for(old.cells().x);
    const Count per_cell = old.columns_per_cell();
    const Grid grid{old.rows, ceil_div(old.cells().x, terms) * per_cell, old.channels};
    const Index column{.cell = terms * per_cell, .lane = same_column(grid).lane, .term = per_cell};
    return stage(
        grid, {.row = {same_row}, .column = {column, Border::zero}, .channel = same_channel(grid)},
        terms, node);
  }

  [[nodiscard]] NodePtr lanes_of_each_row(const NodePtr &node) const {
    if (node->grid().columns == 1) {
      return node;
    }
    const Grid grid{1, node->grid().rows};
    if (grid.columns == 1) {
      return stage(grid, {.column = {each_term}}, node->grid().columns, node);
    }
    return stage(grid, {.row = {same_column(grid)}, .column = {each_term}}, node->grid().columns,
                 node);
  }

  ops::Engine &engine_;
  const Reduction &reduction_;
};

NodePtr along(const Stages &stages, ops::Engine &engine, const NodePtr &node, const Shape &shape,
              int axis) {
  const auto in = [&](const Grid &grid) { return ops::regrid(engine, node, grid); };
  if (ops::has_pixels(shape)) {
    const NodePtr pixels = in(ops::grid_of(shape, engine.capabilities()));
    return axis == 0 ? stages.down(pixels)
                     : (axis == 1 ? stages.across(pixels) : stages.channels(pixels));
  }
  const Count length = shape[axis];
  const Count others = shape.size() / length;
  const std::vector<ops::Walk> walks = ops::walks_of(shape);
  if (walks[axis].stride == 1) {
    return stages.across(in({others, length}));
  }
  if (walks[axis].stride == others) {
    return stages.down(in({length, others}));
  }
  return stages.down(ops::gather(engine, node, {walks[1], walks[0], walks[2]}, {length, others}));
}

Array reduce(const Reduction &reduction, const Array &x, Axis given) {
  const int axis = given ? ops::axis_of(reduction.name, x.shape(), *given) : 0;
  ops::Value value = ops::without_alpha(x.value());
  std::vector<Count> lengths;
  for (int other = 0; given && other < value.shape.axes(); ++other) {
    if (other != axis) {
      lengths.push_back(value.shape[other]);
    }
  }
  const Shape shape(lengths);
  const bool computes = reduction.of_nothing.has_value();
  if (!computes && (given ? x.shape()[axis] : x.size()) == 0) {
    fail("{}: expected at least one element, got shape {}", reduction.name, x.shape());
  }
  // Only what is left of the channels of a picture is a picture still.
  if (!given || axis != 2 || !ops::has_pixels(x.shape()) ||
      (computes && value.meaning.is_levels())) {
    value.meaning = value.meaning.derived();
  }
  ops::Engine &engine = *value.engine;
  const Stages stages(engine, reduction);
  return value.changed(shape, [&](const NodePtr &part) {
    if (x.size() == 0) {
      return ops::constant(engine, ops::grid_of(shape, engine.capabilities()),
                           reduction.of_nothing.value_or(0));
    }
    if (shape.size() == value.shape.size()) {
      return part;
    }
    return shape.size() == 1 ? stages.all(part) : along(stages, engine, part, value.shape, axis);
  });
}

} // namespace

Array sum(const Array &x, Axis axis) { return reduce({"sum", "a + b", "0.0", 0}, x, axis); }

Array prod(const Array &x, Axis axis) {
  ops::expect_real("prod", x);
  return reduce({"prod", "a * b", "1.0", 1}, x, axis);
}

Array min(const Array &x, Axis axis) {
  ops::expect_real("min", x);
  return reduce({"min", "minimum(a, b)", "INFINITY"}, x, axis);
}

Array max(const Array &x, Axis axis) {
  ops::expect_real("max", x);
  return reduce({"max", "maximum(a, b)", "-INFINITY"}, x, axis);
}

} // namespace gpgpu
