#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/image/resample.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>
#include <numbers>

namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Source;

/// Row-major, on positions (column, row, 1).
using Matrix = std::array<double, 9>;

/// `pass` has the function `source`, and may have a footprint and further inputs.
NodePtr sampled(const Source &source, graph::Custom pass, std::vector<NodePtr> inputs, Point size,
                Filter filter) {
  if (filter != Filter::bilinear && filter != Filter::nearest) {
    fail("{}: expected the filter bilinear or nearest", source.operation);
  }
  Grid input = source.node->grid();
  inputs.insert(inputs.begin(), source.node);
  pass.code.integers = {static_cast<int>(input.columns), static_cast<int>(input.rows)};
  const bool wraps = source.border == Border::wrap;
  if (wraps) { // The first row and column come again after the last, so that all four taps are
               // neighbours.
    std::vector<ops::Walk> walks = ops::walks_of({input.rows, input.columns, input.channels});
    walks[0].length = ++input.rows;
    walks[1].length = ++input.columns;
    walks[0].border = walks[1].border = Border::wrap;
    inputs[0] = ops::gather(source.engine, source.node, walks, input);
  }
  if (!pass.reaches[0].footprint || wraps) {
    pass.reaches[0].footprint = [all = rect_of(input.cells())](Rect) { return all; };
  }
  const bool is_zero = source.border == Border::zero;
  pass.code.glsl += fmt::format(
      "const bool is_nearest = {};\n"
      "vec2 wrapped(vec2 at) {{ return {}; }}\n"
      "int moved(int at, int size) {{ return index_{}(at, size{}); }}\n"
      "bool is_blank(ivec2 wanted, ivec2 at) {{ return {}; }}\n"
      "vec4 pixel_at(int row, int column) {{ return {}; }}\n\n{}",
      filter == Filter::nearest, wraps ? "mod(at, vec2(integers[0].xy))" : "at",
      source.border == Border::reflect ? "reflect" : "edge", wraps ? " + 1" : "",
      is_zero ? "wanted != at" : "false",
      input.has_pixels() ? "cell_of0(row, column)" : "vec4(element_of0(row, column, 0))",
      shading::embedded("kernels/resample"));
  pass.name = source.operation;
  pass.code.whole_pixels = true;
  pass.gathers = true;
  pass.overlap = 1;
  Bounds bounds = ops::bounds_of_choice(source.node->bounds());
  bounds.error = HUGE_VAL; // Positions need float32.
  bounds.values = Bounds::Values::any;
  const NodePtr pixels = ops::custom(source.engine, {size.y, size.x, std::max(input.channels, 2)},
                                     std::move(pass), std::move(inputs), bounds);
  return input.has_pixels() ? pixels : ops::channel_of(source.engine, pixels, 0);
}

Matrix inverse_of(const Matrix &m) {
  Matrix inverse{};
  const auto at = [&](int row, int column) { return m.at(row % 3 * 3 + column % 3); };
  for (int n = 0; n < 9; ++n) {
    const int row = n % 3;
    const int column = n / 3;
    inverse.at(n) = at(row + 1, column + 1) * at(row + 2, column + 2) -
                    at(row + 1, column + 2) * at(row + 2, column + 1);
  }
  const double determinant = m[0] * inverse[0] + m[1] * inverse[3] + m[2] * inverse[6];
  if (determinant == 0 || !std::isfinite(determinant)) {
    fail("warp: expected a finite matrix that has an inverse");
  }
  std::transform(inverse.begin(), inverse.end(), inverse.begin(),
                 [&](double value) { return value / determinant; });
  return inverse;
}

/// The cells of `input` that an affine map takes `cells` to.
Rect image_of(const Matrix &m, Rect cells, const Grid &input, Border border) {
  const auto along = [&](int axis, Count length) {
    double low = m.at(3 * axis + 2);
    double high = low;
    for (const auto &[factor, range] :
         {std::pair(m.at(3 * axis), cells.x), {m.at(3 * axis + 1), cells.y}}) {
      const std::array ends{factor * static_cast<double>(range.begin),
                            factor * static_cast<double>(range.end)};
      low += std::min(ends[0], ends[1]);
      high += std::max(ends[0], ends[1]);
    }
    const bool is_near = low > -1e7 && high < 1e7;
    return is_near ? touched({std::llround(low) - 3, std::llround(high) + 4}, length, border)
                   : Range{0, length};
  };
  return {along(0, input.columns).in_groups_of(input.columns_per_cell()), along(1, input.rows)};
}

Point size_of(std::string_view operation, const WarpOptions &options, Point otherwise) {
  if (options.width < 0 || options.height < 0) {
    fail("{}: expected a positive size, got width {} and height {}", operation, options.width,
         options.height);
  }
  const Shape shape{options.height > 0 ? options.height : otherwise.y,
                    options.width > 0 ? options.width : otherwise.x};
  return {shape[1], shape[0]};
}

ops::Surroundings surroundings_of(const WarpOptions &options) {
  return {options.filter == Filter::nearest ? ops::AlphaRule::is_a_channel : ops::AlphaRule::weighs,
          options.border};
}

/// `back` takes the result's positions to those in `x`.
Array warped(std::string_view operation, const Array &x, const Matrix &back, Point size,
             const WarpOptions &options) {
  return ops::filtered(operation, x, surroundings_of(options), [&](const Source &source) {
    graph::Custom pass;
    pass.code.glsl = "vec2 source(int row, int cell) {\n  vec3 at = vec3(cell, row, 1.0);\n"
                     "  return vec2(dot(numbers[0].xyz, at), dot(numbers[1].xyz, at)) / "
                     "dot(numbers[2].xyz, at);\n}\n";
    pass.code.numbers.resize(3 * lanes);
    for (std::size_t n = 0; n < back.size(); ++n) {
      pass.code.numbers[n / 3 * lanes + n % 3] = static_cast<float>(back.at(n));
    }
    pass.reaches.push_back({"x", {}});
    if (back[6] == 0 && back[7] == 0 && back[8] == 1) {
      pass.reaches[0].footprint = [back, input = source.node->grid(), border = source.border](
                                      Rect cells) { return image_of(back, cells, input, border); };
    }
    return sampled(source, std::move(pass), {}, size, options.filter);
  });
}

} // namespace

NodePtr ops::resampled(const Source &source, const NodePtr &positions, Filter filter) {
  graph::Custom pass;
  pass.code.glsl = "vec2 source(int row, int cell) { return cell_of1(row, cell).xy; }\n";
  pass.reaches = {{"x", {}}, same_cells()};
  return sampled(source, std::move(pass), {positions},
                 {positions->grid().columns, positions->grid().rows}, filter);
}

Array crop(const Array &x, std::int64_t left, std::int64_t top, std::int64_t width,
           std::int64_t height) {
  ops::expect_image("crop", x);
  if (left < 0 || top < 0 || width < 1 || height < 1 || width > x.shape()[1] - left ||
      height > x.shape()[0] - top) {
    fail("crop: expected a rectangle within {} x {}, got {} x {} from left {} and top {}",
         x.shape()[1], x.shape()[0], width, height, left, top);
  }
  return slice(x, {Slice{top, top + height}, Slice{left, left + width}});
}

Array rotate(const Array &x, double degrees, const WarpOptions &options) {
  ops::expect_image("rotate", x);
  if (!std::isfinite(degrees)) {
    fail("rotate: expected a finite angle, got {}", degrees);
  }
  degrees = std::fmod(degrees, 360);
  if (std::fmod(degrees, 90) == 0 && options.width == 0 && options.height == 0) {
    const Count turns = floor_mod(std::llround(degrees / 90), 4);
    const Array turned =
        turns % 2 == 0
            ? x
            : ops::filtered("rotate", x, {ops::AlphaRule::is_a_channel}, [](const Source &source) {
                return ops::transposed(source.engine, source.node);
              });
    return slice(turned, {Slice{.step = turns == 1 || turns == 2 ? -1 : 1},
                          Slice{.step = turns >= 2 ? -1 : 1}});
  }
  const double cos = std::cos(degrees * std::numbers::pi / 180);
  const double sin = std::sin(degrees * std::numbers::pi / 180);
  const auto width = static_cast<double>(x.shape()[1]);
  const auto height = static_cast<double>(x.shape()[0]);
  const Point size = size_of("rotate", options,
                             {std::llround(std::abs(cos) * width + std::abs(sin) * height),
                              std::llround(std::abs(sin) * width + std::abs(cos) * height)});
  const double middle_x = static_cast<double>(size.x - 1) / 2;
  const double middle_y = static_cast<double>(size.y - 1) / 2;
  return warped("rotate", x,
                {cos, -sin, (width - 1) / 2 - cos * middle_x + sin * middle_y, sin, cos,
                 (height - 1) / 2 - sin * middle_x - cos * middle_y, 0, 0, 1},
                size, options);
}

Array warp(const Array &x, const Array &matrix, const WarpOptions &options) {
  ops::expect_image("warp", x);
  ops::expect_real("warp", matrix);
  if (matrix.shape() != Shape{2, 3} && matrix.shape() != Shape{3, 3}) {
    fail("warp: expected a matrix of shape (2, 3) or (3, 3), got {}", matrix.shape());
  }
  Matrix forth{0, 0, 0, 0, 0, 0, 0, 0, 1};
  const std::vector<float> given = ops::known_values(matrix);
  std::copy(given.begin(), given.end(), forth.begin());
  Matrix back = inverse_of(forth);
  double step = 1;
  if (forth[6] == 0 && forth[7] == 0) {
    std::transform(back.begin(), back.end(), back.begin(),
                   [last = back[8]](double value) { return value / last; });
    step = std::min(std::hypot(back[0], back[3]), std::hypot(back[1], back[4]));
  }
  // Beyond this, bilinear taps would pass over pixels.
  const bool aliases = step > 2 && options.filter != Filter::nearest;
  return warped("warp",
                aliases ? gaussian_blur(x, static_cast<float>(std::min(step / 2, 1000.0))) : x,
                back, size_of("warp", options, {x.shape()[1], x.shape()[0]}), options);
}

Array remap(const Array &x, const Array &columns, const Array &rows, const WarpOptions &options) {
  ops::leader("remap", std::array<Operand, 3>{x, columns, rows});
  ops::expect_real("remap", columns);
  ops::expect_real("remap", rows);
  const std::optional<Shape> shape = ops::broadcast_shape(columns.shape(), rows.shape());
  if (!shape || shape->axes() != 2 || shape->size() == 0) {
    fail("remap: expected columns and rows that broadcast to a matrix, got shapes {} and {}",
         columns.shape(), rows.shape());
  }
  return ops::filtered("remap", x, surroundings_of(options), [&](const Source &source) {
    const auto spread = [&](const Array &map) {
      return ops::broadcast(source.engine, map.value().node, map.shape(), *shape);
    };
    return resampled(source, ops::from_channels(source.engine, {spread(columns), spread(rows)}),
                     options.filter);
  });
}

} // namespace gpgpu
