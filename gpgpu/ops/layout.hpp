#pragma once

#include "ops/value.hpp"

#include <vector>

/// How shapes become grids, and how elements move from one grid to another.
namespace gpgpu::ops {

/// The columns into which a long vector is folded: a power of two.
Count fold_width(const Capabilities &capabilities);

/// Pixels are cells, volumes stack their slices, and long vectors fold.
Grid grid_of(const Shape &shape, const Capabilities &capabilities);

/// The same elements in the same order, in another grid.
NodePtr regrid(Engine &engine, const NodePtr &node, const Grid &grid);

/// The real part of `x` in the grid of its shape.
NodePtr natural(const Value &x);

/// Swaps the rows and columns of a grid.
NodePtr transposed(Engine &engine, const NodePtr &node);

/// The first channel of `node` in each of `channels` channels.
NodePtr first_channel(Engine &engine, std::string_view operation, const NodePtr &node,
                      int channels);

/// One channel of a grid of pixels, as a grid of numbers.
NodePtr channel_of(Engine &engine, const NodePtr &node, int channel, int absorbs = 0);
/// Pixels with one channel from each of up to four grids of numbers.
NodePtr from_channels(Engine &engine, const std::vector<NodePtr> &planes);

/// The shape that both broadcast to, if there is one.
std::optional<Shape> broadcast_shape(const Shape &a, const Shape &b);

/// Repeats `node`, of shape `from`, as NumPy would to fill `to`. The result has the grid of `to`.
NodePtr broadcast(Engine &engine, const NodePtr &node, const Shape &from, const Shape &to);

/// How one axis of a result runs through the elements of an input.
struct Walk {
  Count length = 1;
  Count stride = 0; ///< Elements from one index to the next.
  Count start = 0;
  Count step = 1;
  Count extent = 0; ///< The input's length, for the border.
  std::optional<Border> border{};
  float fill = 0; ///< What `Border::zero` gives.
};

/// The walks that visit the elements of `shape` in order.
std::vector<Walk> walks_of(const Shape &shape);
/// Of what the walks give.
Shape shape_of(const std::vector<Walk> &walks);

/// The one general way to move elements: up to three walks, from the element at `offset`.
NodePtr gather(Engine &engine, const NodePtr &node, std::vector<Walk> walks, const Grid &grid,
               Count offset = 0);

/// `x` with `margins[axis]` wrapped elements on both sides of each axis, for a `wrap` border on an
/// array whose opposite edges do not fit one texture.
Value wrapped_around(const Value &x, const std::vector<Count> &margins);
bool fits_one_texture(const Value &x);

} // namespace gpgpu::ops
