#include "ops/layout.hpp"

#include "ops/nodes.hpp"

#include <bit>

namespace gpgpu::ops {
namespace {

using shading::same_channel;
using shading::same_column;
using shading::same_row;

/// Whether each element has the same cell and lane in both grids.
bool cells_line_up(const Grid &a, const Grid &b) {
  const auto is_dense = [](const Grid &grid) {
    return grid.channels == 1 || grid.channels == lanes;
  };
  return a.missing == 0 && b.missing == 0 && a.cells() == b.cells() &&
         (a.cells().x == 1 || (is_dense(a) && is_dense(b)));
}

bool is_line(const Grid &grid) {
  return !grid.has_pixels() && (grid.rows == 1 || grid.columns == 1);
}

Shape with_three_axes(const Shape &shape) {
  std::vector<Count> lengths(Shape::max_axes - shape.axes(), 1);
  lengths.insert(lengths.end(), shape.begin(), shape.end());
  return Shape(lengths);
}

/// The grid in which `from` lines up with the grid of `to` axis by axis, if there is one.
std::optional<Grid> aligned_grid(const Shape &from, const Shape &to) {
  if (is_picture_shape(to)) {
    return Grid{from[0], from[1], static_cast<int>(from[2])};
  }
  const Count rows = from[0] * from[1];
  return rows == 1 || rows == to[0] * to[1] ? std::optional(Grid{rows, from[2]}) : std::nullopt;
}

} // namespace

Count fold_width(const Capabilities &capabilities) {
  const Count widest = std::min<Count>(1024, lanes * capabilities.tile_cells().x);
  return static_cast<Count>(std::bit_floor(static_cast<std::uint64_t>(widest)));
}

Grid grid_of(const Shape &shape, const Capabilities &capabilities) {
  if (shape.axes() == 3) {
    return is_picture_shape(shape) ? Grid{shape[0], shape[1], static_cast<int>(shape[2])}
                                   : Grid{shape[0] * shape[1], shape[2]};
  }
  if (shape.axes() == 2) {
    return {shape[0], shape[1]};
  }
  const Count width = fold_width(capabilities);
  const Count length = shape.size();
  return length <= width
             ? Grid{1, length}
             : Grid{ceil_div(length, width), width, 1, round_up(length, width) - length};
}

NodePtr regrid(Engine &engine, const NodePtr &node, const Grid &grid) {
  const Grid &old = node->grid();
  if (old == grid) {
    return node;
  }
  if (const auto *same = node->as<shading::Constant>()) {
    return constant(engine, grid, same->value);
  }
  if (cells_line_up(old, grid)) {
    return apply(engine, grid, {"reshape", "a"}, {node}, node->precision());
  }
  if (is_line(old) && is_line(grid)) {
    return transposed(engine, node);
  }
  return gather(engine, node, {{.length = grid.size(), .stride = 1}}, grid);
}

NodePtr natural(const Value &x) {
  return regrid(*x.engine, x.node, grid_of(x.shape, x.engine->capabilities()));
}

NodePtr transposed(Engine &engine, const NodePtr &node) {
  // Picking one lane from each of four fixed-point cells is too long for the smallest chips.
  const bool as_pixels = !engine.capabilities().float_work && !node->grid().has_pixels() &&
                         node->precision() != Precision::byte;
  const NodePtr source = as_pixels ? first_channel(engine, "transpose", node, 2) : node;
  const Grid grid{node->grid().columns, node->grid().rows, source->grid().channels};
  const NodePtr turned = view(
      engine, grid, "transpose",
      {.row = {same_column(grid)}, .column = {same_row}, .channel = same_channel(grid)}, source);
  return as_pixels ? first_channel(engine, "transpose", turned, 1) : turned;
}

NodePtr first_channel(Engine &engine, std::string_view operation, const NodePtr &node,
                      int channels) {
  const Grid grid{node->grid().rows, node->grid().columns, channels};
  return view(engine, grid, std::string(operation),
              {.row = {same_row}, .column = {same_column(grid)}}, node);
}

NodePtr channel_of(Engine &engine, const NodePtr &node, int channel, int absorbs) {
  const Grid grid{node->grid().rows, node->grid().columns};
  return !node->grid().has_pixels()
             ? node
             : view(engine, grid, "channel",
                    {{same_row}, {same_column(grid)}, {.offset = channel}, absorbs}, node);
}

NodePtr from_channels(Engine &engine, const std::vector<NodePtr> &planes) {
  std::vector<NodePtr> spread;
  spread.reserve(lanes);
  for (const NodePtr &plane : planes) {
    spread.push_back(first_channel(engine, "channels", plane, static_cast<int>(planes.size())));
  }
  spread.resize(lanes, spread.back());
  return planes.size() == 1
             ? planes[0]
             : apply(engine, spread[0]->grid(), {"channels", "vec4(a.x, b.x, c.x, d.x)"}, spread);
}

std::optional<Shape> broadcast_shape(const Shape &a, const Shape &b) {
  std::vector<Count> lengths(std::max(a.axes(), b.axes()));
  for (int back = 1; back <= std::ssize(lengths); ++back) {
    const Count first = back <= a.axes() ? a[-back] : 1;
    const Count second = back <= b.axes() ? b[-back] : 1;
    if (first != second && first != 1 && second != 1) {
      return std::nullopt;
    }
    lengths[lengths.size() - back] = first == 1 ? second : first;
  }
  return Shape(lengths);
}

NodePtr broadcast(Engine &engine, const NodePtr &node, const Shape &from, const Shape &to) {
  const Grid grid = grid_of(to, engine.capabilities());
  if (from.size() == to.size() || node->as<shading::Constant>() != nullptr) {
    return regrid(engine, node, grid);
  }
  if (from.size() == 1) {
    return view(engine, grid, "broadcast", {}, node);
  }
  const Shape source = with_three_axes(from);
  const Shape target = with_three_axes(to);
  const std::optional<Grid> aligned =
      to.axes() == 2 ? Grid{source[1], source[2]} : aligned_grid(source, target);
  if (aligned) {
    const shading::Read read{
        .row = {aligned->rows > 1 ? same_row : shading::Index{}},
        .column = {aligned->columns > 1 ? same_column(grid) : shading::Index{}},
        .channel = same_channel(*aligned)};
    return view(engine, grid, "broadcast", read, regrid(engine, node, *aligned));
  }
  std::vector<Walk> walks = walks_of(source);
  for (int axis = 0; axis < Shape::max_axes; ++axis) {
    walks[axis] = {target[axis], source[axis] > 1 ? walks[axis].stride : 0};
  }
  return gather(engine, node, walks, grid);
}

std::vector<Walk> walks_of(const Shape &shape) {
  std::vector<Walk> walks(shape.axes());
  Count stride = 1;
  for (int axis = shape.axes(); axis-- > 0; stride *= shape[axis]) {
    walks[axis] = {.length = shape[axis], .stride = stride, .extent = shape[axis]};
  }
  return walks;
}

Shape shape_of(const std::vector<Walk> &walks) {
  std::vector<Count> lengths(walks.size());
  std::transform(walks.begin(), walks.end(), lengths.begin(), std::mem_fn(&Walk::length));
  return Shape(lengths);
}

Value wrapped_around(const Value &x, const std::vector<Count> &margins) {
  std::vector<Walk> walks = walks_of(x.shape);
  std::vector<Count> lengths(x.shape.begin(), x.shape.end());
  for (std::size_t axis = 0; axis < margins.size(); ++axis) {
    walks[axis].start = -margins[axis];
    walks[axis].border = Border::wrap;
    walks[axis].length = lengths[axis] += 2 * margins[axis];
  }
  const Shape shape(lengths);
  return x.sibling(shape,
                   gather(*x.engine, x.node, walks, grid_of(shape, x.engine->capabilities())));
}

bool fits_one_texture(const Value &x) {
  const Capabilities &capabilities = x.engine->capabilities();
  const Grid grid = grid_of(x.shape, capabilities);
  return storage::window_load(capabilities.float_work ? grid.cells()
                                                      : Point{grid.columns, grid.rows},
                              capabilities.format_for(Precision::full), capabilities) <= 1;
}

} // namespace gpgpu::ops
