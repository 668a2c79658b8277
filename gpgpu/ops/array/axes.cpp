#include "ops/array/axes.hpp"

#include "core/fail.hpp"
#include "ops/image/alpha.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <gpgpu/rearrange.hpp>

#include <cmath>
#include <numeric>

namespace gpgpu::ops {
namespace {

/// Swaps the last two axes of `x`, taken as outer x first x second.
Array swapped(const Array &x, Count outer, Count first, Count second) {
  const Shape shape{outer * second, first};
  if (first == 1 || second == 1 || x.size() == 0) {
    return plain(x, shape);
  }
  if (outer == 1) {
    return transpose(plain(x, {first, second}));
  }
  const Value &value = x.value();
  const std::vector<Walk> walks{{outer, first * second}, {second, 1}, {first, second}};
  return plain(x, shape).value().changed(shape, [&](const NodePtr &part) {
    return gather(*value.engine, part, walks, {shape[0], shape[1]});
  });
}

Count product(const Count *first, const Count *last) {
  return std::accumulate(first, last, Count{1}, std::multiplies<>());
}

/// Whether the walks move only rows and columns, and no further than a fragment can reach.
bool is_view(const Value &x, const std::vector<Walk> &walks) {
  if (!is_picture_shape(x.shape) || x.shape.size() == 0 || std::abs(walks[1].step) > 2 ||
      (walks.size() == 3 &&
       (walks[2].length != x.shape[2] || walks[2].start != 0 || walks[2].step != 1))) {
    return false;
  }
  return std::all_of(walks.begin(), walks.end(), [&](const Walk &walk) {
    return walk.fill == 0 && (walk.border != Border::wrap || fits_one_texture(x));
  });
}

} // namespace

int axis_of(std::string_view operation, const Shape &shape, int axis) {
  if (axis < -shape.axes() || axis >= shape.axes()) {
    fail("{}: shape {} has no axis {}", operation, shape, axis);
  }
  return axis < 0 ? axis + shape.axes() : axis;
}

Shape with_length(const Shape &shape, int axis, Count length) {
  std::vector<Count> lengths(shape.begin(), shape.end());
  lengths.at(axis) = length;
  return Shape(lengths);
}

void expect_exact_indices(std::string_view operation, Count count) {
  if (count > Count{1} << float_bits) {
    fail("{}: float32 holds indices and counts only up to 16777216, and this needs {}", operation,
         count);
  }
}

Array plain(const Array &x, const Shape &shape) {
  return Array({x.value().engine, shape, x.value().node, x.value().imaginary});
}

Array colours_of(const Array &x) { return Array(without_alpha(x.value())); }

Array derived_from(const Array &source, const Array &result) {
  Value value = result.value();
  value.meaning = source.value().meaning.derived();
  return Array(std::move(value));
}

Array filled(const Array &like, const Shape &shape, float value) {
  Engine &engine = *like.value().engine;
  return Array(
      like.value().sibling(shape, constant(engine, grid_of(shape, engine.capabilities()), value)));
}

Array uploaded(const Array &like, const Shape &shape, std::span<const float> values) {
  Engine &engine = *like.value().engine;
  return Array(
      like.value().sibling(shape, engine.upload(grid_of(shape, engine.capabilities()),
                                                Precision::full, std::as_bytes(values), {})));
}

std::vector<float> known_values(const Array &x) {
  const std::vector<float> &copy = x.value().node->host_copy();
  return copy.empty() ? x.to_vector() : copy;
}

NodePtr positions(Engine &engine, const Grid &grid) {
  return custom(engine, grid,
                {.name = "arange",
                 .code = {.glsl = std::string(shading::embedded("kernels/positions")),
                          .whole_pixels = true,
                          .integers = {static_cast<int>(grid.columns), grid.channels,
                                       grid.columns_per_cell()}},
                 .reaches = {}},
                {});
}

Array positions(const Array &like, const Shape &shape) {
  Engine &engine = *like.value().engine;
  return Array(
      like.value().sibling(shape, positions(engine, grid_of(shape, engine.capabilities()))));
}

Array lines_along(const Array &x, int axis) {
  const Shape &shape = x.shape();
  return swapped(x, product(shape.begin(), shape.begin() + axis), shape[axis],
                 product(shape.begin() + axis + 1, shape.end()));
}

Array from_lines(const Array &lines, const Shape &shape, int axis) {
  return plain(swapped(lines, product(shape.begin(), shape.begin() + axis),
                       product(shape.begin() + axis + 1, shape.end()), shape[axis]),
               shape);
}

Array walked(const Array &x, const std::vector<Walk> &walks) {
  Value value = x.value();
  Engine &engine = *value.engine;
  if (std::equal(walks.begin(), walks.end(), x.shape().begin(), [](const Walk &walk, Count length) {
        return walk.start == 0 && walk.step == 1 && walk.length == length;
      })) {
    return x;
  }
  const Shape shape = shape_of(walks);
  if (walks.size() == 3 &&
      (walks[2].start != 0 || walks[2].step != 1)) { // The last channel is no longer alpha.
    value.meaning.info.alpha = Alpha::none;
  }
  const Grid grid = grid_of(shape, engine.capabilities());
  const auto along = [](const shading::Index &output, const Walk &walk) {
    return shading::Coordinate{output.scaled(walk.step) + shading::Index{.offset = walk.start},
                               walk.border};
  };
  return value.changed(shape, [&](const NodePtr &part) {
    if (!is_view(value, walks)) {
      return gather(engine, part, walks, grid);
    }
    const NodePtr source = regrid(engine, part, grid_of(x.shape(), engine.capabilities()));
    const shading::Read read{along(shading::same_row, walks[0]),
                             along(shading::same_column(grid), walks[1]),
                             shading::same_channel(grid)};
    const Bounds bounds = bounds_of_choice(source->bounds());
    const bool is_minus_zero = std::signbit(walks[0].fill) || std::signbit(walks[1].fill);
    return fold(
        engine, grid,
        {.name = "slice", .reads = {read}, .fill = is_minus_zero ? "-1.0 / INFINITY" : "0.0"}, 1,
        {source}, source->precision(), bounds);
  });
}

} // namespace gpgpu::ops
