#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"
#include "ops/array/lookup.hpp"
#include "ops/image/alpha.hpp"
#include "ops/image/resample.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu {
namespace {

using ops::NodePtr;

Count channels_of(const Array &x) { return ops::has_pixels(x.shape()) ? x.shape()[2] : 1; }

using ops::from_zero_to_one;

/// Pixels of `channels` that `function` makes of those of `x`.
Array per_pixel(const Array &x, Count channels, shading::Function function) {
  ops::Value value = x.value();
  const Grid grid{value.shape[0], value.shape[1], static_cast<int>(channels)};
  value.node = ops::apply(*value.engine, grid, std::move(function), {ops::natural(value)});
  value.shape = {grid.rows, grid.columns, channels};
  return Array(std::move(value));
}

/// Three colours, and a fourth channel if `given` has a second or a fourth.
Array in_colour(std::string_view operation, const Array &given) {
  ops::expect_image(operation, given);
  const Array x = from_zero_to_one(operation, given);
  if (channels_of(x) > 1) {
    return channels_of(x) > 2 ? x : per_pixel(x, 4, {"grey as colour", "a.xxxy"});
  }
  const ops::Value &value = x.value();
  return value.changed({x.shape()[0], x.shape()[1], 3}, [&](const NodePtr &) {
    return ops::first_channel(*value.engine, operation, ops::natural(value), 3);
  });
}

Array recoloured(const char *operation, const Array &x, const char *glsl) {
  const Array colours = in_colour(operation, x);
  return per_pixel(colours, channels_of(colours), {operation, glsl});
}

Array through_curves(const Array &x, const Array &table) {
  const Count last = table.shape()[0] - 1;
  const Array at = clip(as_numbers(slice(x, {Slice{}, Slice{}, Slice{.stop = 3}})), 0, 1) * last;
  const Array first = minimum(floor(at), last - 1).eval();
  const Array channels = ops::positions(x, {1, 1, 3});
  const Array low = ops::looked_up(table, first, channels);
  return low + (at - first) * (ops::looked_up(table, first + 1, channels) - low);
}

/// Two slices of the cube are interpolated as pictures, and then with each other.
Array through_cube(const Array &x, const Array &table) {
  ops::Engine &engine = *x.value().engine;
  const NodePtr colours = ops::natural(x.value());
  const Grid grid{x.shape()[0], x.shape()[1], 3};
  const NodePtr last = ops::constant(engine, grid, static_cast<float>(table.shape()[1] - 1));
  const auto step = [&](const char *glsl, std::vector<NodePtr> inputs) {
    return ops::apply(engine, grid, {"lut", glsl}, std::move(inputs));
  };
  const auto scaled = [&] { return step("clamp(a, 0.0, 1.0) * b", {colours, last}); };
  const auto in_slice = [&](const char *glsl) {
    return ops::resampled({engine, "lut", ops::natural(table.value())},
                          step(glsl, {scaled(), last}), Filter::bilinear);
  };
  const NodePtr mixed =
      step("mix(a, b, fract(c.z))",
           {in_slice("vec4(a.x, a.y + floor(a.z) * (b.x + 1.0), 0.0, 0.0)"),
            in_slice("vec4(a.x, a.y + ceil(a.z) * (b.x + 1.0), 0.0, 0.0)"), scaled()});
  return Array(
      x.value().sibling({grid.rows, grid.columns, 3},
                        step("keep_nan(vec4(dot(abs(b.xyz), vec3(1.0))), a)", {mixed, colours})));
}

} // namespace

Array gray(const Array &x) {
  ops::expect_image("gray", x);
  ops::Value value =
      (channels_of(x) > 2 ? per_pixel(x, channels_of(x), {"luma", "luma(a)"}) : x).value();
  if (value.has_alpha()) {
    return channels_of(x) == 2 ? x : per_pixel(Array(value), 2, {"colours", "a.xwww"});
  }
  value.node = ops::channel_of(*value.engine, ops::natural(value), 0, shading::Kernel::absorbs_all);
  value.shape = {x.shape()[0], x.shape()[1]};
  return Array(std::move(value));
}

Array ops::grey_plane(const Array &x) {
  const Array grey = colours_of(gray(x));
  return plain(x.value().has_alpha() ? grey * alpha_of(x) : grey, {x.shape()[0], x.shape()[1]});
}

Array invert(const Array &x) { return 1 - from_zero_to_one("invert", x); }

Array gamma(const Array &x, float exponent) {
  if (!(exponent > 0)) {
    fail("gamma: expected a positive exponent, got {}", exponent);
  }
  const Array values = from_zero_to_one("gamma", x);
  return pow(values.value().node->bounds().low >= 0 ? values : maximum(values, 0), 1 / exponent);
}

Array levels(const Array &x, float low, float high, float exponent) {
  if (!std::isfinite(high - low) || low == high) {
    fail("levels: expected a low and a high that differ, got {} and {}", low, high);
  }
  const Array stretched = clip((from_zero_to_one("levels", x) - low) / (high - low), 0, 1);
  return exponent == 1 ? stretched : gamma(stretched, exponent);
}

Array saturation(const Array &x, float amount) {
  ops::expect_image("saturation", x);
  const Array colours = from_zero_to_one("saturation", x);
  return channels_of(x) < 3 ? colours
                            : amount * colours + (1 - amount) * per_pixel(colours, channels_of(x),
                                                                          {"luma", "luma(a)"});
}

Array color_matrix(const Array &x, const Array &matrix) {
  ops::expect_real("color_matrix", matrix);
  if (matrix.shape() != Shape{3, 3} && matrix.shape() != Shape{3, 4}) {
    fail("color_matrix: expected a matrix of shape (3, 3) or (3, 4), got {}", matrix.shape());
  }
  ops::Value value = in_colour("color_matrix", x).value();
  ops::Engine &engine = *value.engine;
  const NodePtr colours = ops::natural(value);
  const std::vector<float> given = ops::known_values(matrix);
  std::vector<float> weights(3 * lanes);
  std::vector<NodePtr> inputs{colours};
  for (Count row = 0; row < 3; ++row) {
    std::copy_n(&given[row * matrix.shape()[1]], matrix.shape()[1], &weights[row * lanes]);
    std::vector<NodePtr> numbers;
    for (const float weight : std::span(weights).subspan(row * lanes, lanes)) {
      numbers.push_back(ops::constant(engine, colours->grid(), weight));
    }
    inputs.push_back(
        ops::apply(engine, colours->grid(), {"channels", "vec4(a.x, b.x, c.x, d.x)"}, numbers));
  }
  // The offset is the weight of a 1, and the fourth channel is kept.
  weights.insert(weights.end(), {1, 0, 0, 0});
  Bounds range = colours->bounds();
  range.high = std::max(range.high, 1.0);
  value.node = ops::apply(
      engine, colours->grid(),
      {"color_matrix", "vec4(vec3(dot(a.xyz, b.xyz), dot(a.xyz, c.xyz), dot(a.xyz, d.xyz)) + "
                       "vec3(b.w, c.w, d.w), a.w)"},
      std::move(inputs), Precision::full,
      ops::bounds_of_filter(range, weights, lanes, engine.capabilities().precision_bits));
  return Array(std::move(value));
}

Array to_hsv(const Array &x) { return recoloured("to_hsv", x, "hsv_of(a)"); }

Array from_hsv(const Array &x) { return recoloured("from_hsv", x, "rgb_of(a)"); }

Array to_linear(const Array &x) {
  return ops::map({"to_linear", "decoded_srgb(a)"}, {from_zero_to_one("to_linear", x)});
}

Array to_srgb(const Array &x) {
  return ops::map({"to_srgb", "encoded_srgb(a)"}, {from_zero_to_one("to_srgb", x)});
}

Array lut(const Array &x, const Array &table) {
  ops::leader("lut", std::array<Operand, 2>{x, table});
  ops::expect_real("lut", table);
  const Shape &shape = table.shape();
  const bool is_cube = shape.axes() == 3 && shape[1] > 1 && shape[0] == shape[1] * shape[1];
  if ((!is_cube && (shape.axes() != 2 || shape[0] < 2)) || shape[-1] != 3) {
    fail("lut: expected a table of shape (n, 3) or (n * n, n, 3), with n at least 2, got {}",
         shape);
  }
  const Array colours = in_colour("lut", x).eval();
  ops::Value result = colours.value();
  const NodePtr found = ops::natural(
      (is_cube ? through_cube(colours, table) : through_curves(colours, table)).value());
  result.node = channels_of(colours) == 3
                    ? found
                    : ops::with_alpha_of(*result.engine, found, ops::natural(result));
  return Array(std::move(result));
}

Array threshold(const Array &x, const Operand &level) { return x > level; }

Array composite(const Array &top, const Operand &bottom) {
  ops::expect_image("composite", top);
  const Array *below = bottom.array();
  if (below != nullptr && below->shape().axes() >= 2 &&
      (below->shape()[0] != top.shape()[0] || below->shape()[1] != top.shape()[1])) {
    fail("composite: expected pictures of one size, got shapes {} and {}; pad places a smaller one",
         top.shape(), below->shape());
  }
  if (!top.value().has_alpha()) {
    return top;
  }
  const Array cover = ops::alpha_of(top);
  const Array shown = ops::colours_of(top) * cover;
  if (below == nullptr || !below->value().has_alpha()) {
    // A colour is one pixel, so that a grey picture's width is not taken for its channels.
    const bool is_colour = below != nullptr && below->shape().axes() == 1;
    return (is_colour ? reshape(*below, {1, 1, below->size()}) : bottom) * (1 - cover) + shown;
  }
  const Array seen = ops::alpha_of(*below) * (1 - cover);
  const Array alpha = cover + seen;
  return ops::with_alpha((ops::colours_of(*below) * seen + shown) / maximum(alpha, 1e-12F), alpha);
}

} // namespace gpgpu
