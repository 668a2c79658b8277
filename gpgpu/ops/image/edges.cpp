#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"
#include "ops/image/alpha.hpp"
#include "ops/image/regions.hpp"
#include "ops/image/stencil.hpp"
#include "ops/nodes.hpp"
#include "shader/tokens.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Source;

std::vector<Point> ring() {
  std::vector<Point> taps = ops::square(1);
  std::erase(taps, Point{});
  return taps;
}

/// In the terms of the ring.
constexpr std::string_view gradient = "  vec4 falling = t7 - t0;\n  vec4 rising = t2 - t5;\n"
                                      "  vec4 across = falling + rising + 2.0 * (t4 - t3);\n"
                                      "  vec4 down = falling - rising + 2.0 * (t6 - t1);\n";

Array edges_of(std::string_view operation, const Array &x, Border border,
               const std::function<NodePtr(const Source &)> &filter) {
  return ops::filtered(operation, x, {ops::AlphaRule::weighs_and_is_kept, border, 1}, filter);
}

/// Edge filters first give a quarter of their result, which fits fixed-point storage.
NodePtr times_four(ops::Engine &engine, const NodePtr &quarter) {
  return ops::apply(engine, quarter->grid(), {"multiply", "a * b"},
                    {quarter, ops::constant(engine, quarter->grid(), 4)});
}

NodePtr magnitude(const Source &source) {
  ops::Stencil stencil{.taps = ring()};
  const Capabilities &capabilities = source.engine.capabilities();
  if (const Bounds &input = source.node->bounds(); input.is_known()) {
    const double high = 1.125 * (std::max(input.high, 0.0) - std::min(input.low, 0.0));
    stencil.bounds = {
        0, high, 1.5 * input.error + rounding_error(high / 2, capabilities.precision_bits) + 1e-4,
        Bounds::Values::any, input.from_picture};
  }
  const std::string length =
      stencil.bounds.high < 1e17 ? "sqrt(a * a + b * b)" : "hypotenuse(a, b)";
  if (capabilities.shader.instructions > 64) {
    return times_four(
        source.engine,
        over(source, stencil,
             {.of_all_terms = fmt::format("{}  return 0.25 * {};\n", gradient,
                                          shading::applied(length, {"across", "down"}))}));
  }
  // The planner can split two sums, but not one function of all the taps.
  const auto slope = [&](std::vector<float> weights) {
    return weighted_sum(source, {ring(), std::move(weights)});
  };
  return times_four(source.engine, ops::apply(source.engine, source.node->grid(), {"sobel", length},
                                              {slope({-0.25, 0, 0.25, -0.5, 0.5, -0.25, 0, 0.25}),
                                               slope({-0.25, -0.5, -0.25, 0, 0, 0.25, 0.5, 0.25})},
                                              Precision::full, stencil.bounds));
}

/// Which line the gradient is nearest to: 0 across, 1 down, 2 the falling diagonal, 3 the rising
/// one.
NodePtr direction(const Source &source) {
  return over(source, {.taps = ring()},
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
    return times_four(source.engine,
                      weighted_sum(source, {.taps = {{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}},
                                            .weights = {0.25, 0.25, -1, 0.25, 0.25}}));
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
  Array start = where(ops::grey_plane(x) != 0, INFINITY, 0).eval();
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
