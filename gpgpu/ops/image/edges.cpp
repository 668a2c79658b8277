#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"
#include "ops/image/alpha.hpp"
#include "ops/image/regions.hpp"
#include "ops/image/stencil.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Source;

/// In the terms of a 3 x 3 square.
constexpr std::string_view gradient = "  vec4 across = (t2 - t0) + 2.0 * (t5 - t3) + (t8 - t6);\n"
                                      "  vec4 down = (t6 - t0) + 2.0 * (t7 - t1) + (t8 - t2);\n";

/// Of pictures, an edge filter gives a picture; of levels, numbers whose white is unclear.
Array edges_of(std::string_view operation, const Array &x, Border border,
               const std::function<NodePtr(const Source &)> &filter) {
  const Array edges = ops::filtered(operation, x, {ops::AlphaRule::is_kept, border, 1}, filter);
  return x.picture() ? edges : ops::derived_from(x, edges);
}

NodePtr magnitude(const Source &source) {
  ops::Stencil stencil{.taps = ops::square(1)};
  const Bounds &input = source.node->bounds();
  if (input.is_known()) {
    const double high = 1.125 * (std::max(input.high, 0.0) - std::min(input.low, 0.0));
    stencil.bounds = {0, high,
                      1.5 * input.error +
                          rounding_error(high / 2, source.engine.capabilities().precision_bits),
                      Bounds::Values::any, input.from_picture};
  }
  const char *length = stencil.bounds.high < 1e17 ? "sqrt(across * across + down * down)"
                                                  : "hypotenuse(across, down)";
  // A quarter of it fits fixed-point storage, should the pass end there.
  const NodePtr quarter = over(
      source, stencil, {.of_all_terms = fmt::format("{}  return 0.25 * {};\n", gradient, length)});
  return ops::apply(source.engine, quarter->grid(), {"multiply", "a * b"},
                    {quarter, ops::constant(source.engine, quarter->grid(), 4)});
}

/// Which line the gradient is nearest to: 0 across, 1 down, 2 the falling diagonal, 3 the rising
/// one.
NodePtr direction(const Source &source) {
  return over(source, {.taps = ops::square(1)},
              {.of_all_terms = fmt::format(
                   "{}  vec4 diagonal = 3.0 - step(0.0, across * down);\n"
                   "  vec4 upright = vec4(greaterThan(abs(down), abs(across) * 2.41421356));\n"
                   "  return step(abs(across) * 0.41421356, abs(down)) * mix(diagonal, upright, "
                   "upright);\n",
                   gradient)});
}

/// Bit n is set where the magnitude is a peak along direction n. Of two that are equal as far as
/// rounding can tell, the first is.
NodePtr peaks(const Source &source) {
  return over(source, {.taps = ops::square(1)},
              {.of_all_terms = "  vec4 less = t4 * 0.999999;\n  vec4 more = t4 * 1.000001;\n"
                               "  return (1.0 - step(less, t3)) * step(t5, more) +\n"
                               "         2.0 * (1.0 - step(less, t1)) * step(t7, more) +\n"
                               "         4.0 * (1.0 - step(less, max(t0, t8))) +\n"
                               "         8.0 * (1.0 - step(less, max(t2, t6)));\n"});
}

} // namespace

Array sobel(const Array &x, Border border) { return edges_of("sobel", x, border, magnitude); }

Array laplacian(const Array &x, Border border) {
  return edges_of("laplacian", x, border, [](const Source &source) {
    return weighted_sum(
        source, {.taps = {{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}}, .weights = {1, 1, -4, 1, 1}});
  });
}

Array canny(const Array &x, float low, float high) {
  ops::expect_image("canny", x);
  if (!(low >= 0 && low <= high)) {
    fail("canny: expected 0 <= low <= high, got {} and {}", low, high);
  }
  const Array grey = ops::grey_plane(x).eval();
  const Array steepness = edges_of("canny", grey, Border::edge, magnitude).eval();
  const Array is_peak = ops::map({"canny", "is_odd(floor(a / exp2(b)))"},
                                 {edges_of("canny", steepness, Border::zero, peaks),
                                  edges_of("canny", grey, Border::edge, direction)})
                            .eval();
  const auto above = [&](float level) { return (is_peak * (steepness > level)).eval(); };
  const Array edges = ops::regions_with(above(low), above(high));
  return x.picture() ? ops::with_alpha_like(x, as_picture(edges, *x.picture())) : edges;
}

Array distance_transform(const Array &x) {
  ops::expect_image("distance_transform", x);
  const Array start = where(ops::grey_plane(x) != 0, INFINITY, 0).eval();
  const ops::Value &value = start.value();
  const Shape &shape = start.shape();
  if (min(start).item() != 0) {
    return start;
  }
  // Squared distances add up along the two axes. A search out to a radius finds all that are within
  // it.
  for (Count radius = 8;;) {
    NodePtr node = ops::natural(value);
    for (const int axis : {0, 1}) {
      const Count reach = std::min(radius, shape[axis] - 1);
      const Array offsets = ops::positions(x, {1, 2 * reach + 1}) - reach;
      node = along_line({*value.engine, "distance_transform", node},
                        axis == 0 ? ops::Direction::down : ops::Direction::across, reach,
                        {.term = "a + b", .combine = "min(a, b)", .identity = "INFINITY"},
                        (offsets * offsets).value().node);
    }
    Array distances = sqrt(Array(value.sibling(shape, node))).eval();
    const double furthest = std::ceil(max(distances).item());
    if (furthest <= static_cast<double>(radius) || radius >= std::max(shape[0], shape[1])) {
      return distances;
    }
    radius = static_cast<Count>(std::min(furthest, 4.0 * static_cast<double>(radius)));
  }
}

} // namespace gpgpu
