#include "ops/array/axes.hpp"
#include "ops/image/stencil.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <fmt/ranges.h>

#include <numeric>
#include <set>

// Filters that pick one of the values around each pixel.
namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Source;

enum class Extreme { smallest, largest };

shading::Kernel picking(Extreme extreme, const NodePtr &input) {
  const bool is_low = extreme == Extreme::smallest;
  const bool is_finite = input->bounds().is_known();
  return {.combine = fmt::format("{}{}(a, b)", is_low ? "min" : "max", is_finite ? "" : "imum"),
          .identity = is_low ? "INFINITY" : "-INFINITY"};
}

NodePtr extreme_around(const Source &source, Extreme extreme, Count radius) {
  const shading::Kernel kernel = picking(extreme, source.node);
  const NodePtr columns = along_line(source, ops::Direction::down, radius, kernel);
  return along_line(source.with(columns), ops::Direction::across, radius, kernel);
}

Array morphed(std::string_view operation, const Array &x, Extreme extreme, int radius,
              Border border) {
  ops::expect_radius(operation, radius);
  return ops::filtered(
      operation, x, {.border = border, .radius = radius},
      [&](const Source &source) { return extreme_around(source, extreme, radius); });
}

using Wires = std::vector<int>;
using Comparators = std::vector<std::pair<int, int>>;

/// Batcher's odd-even merge sort.
void add_sort(const Wires &wires, Comparators &network) {
  const int count = static_cast<int>(wires.size());
  for (int block = 1; block < count; block *= 2) {
    for (int gap = block; gap > 0; gap /= 2) {
      for (int at = 0; at + gap < count; ++at) {
        const bool starts_a_pair = (at / gap % 2 == 0) == (gap == block);
        if (starts_a_pair && at / (2 * block) == (at + gap) / (2 * block)) {
          network.emplace_back(wires[at], wires[at + gap]);
        }
      }
    }
  }
}

/// Once the columns of a square are sorted and then its rows, only the elements near the rising
/// diagonal can be the median. Neighbouring pixels share the sorted columns.
std::string median_network(int side) {
  Comparators network;
  for (const int stride : {side, 1}) {
    for (int line = 0; line < side; ++line) {
      Wires wires(side);
      std::generate(wires.begin(), wires.end(),
                    [&, at = 0]() mutable { return line * (side / stride) + at++ * stride; });
      add_sort(wires, network);
    }
  }
  Wires candidates;
  for (int at = 0; at < side * side; ++at) {
    const int not_above = (at / side + 1) * (at % side + 1);
    const int not_below = (side - at / side) * (side - at % side);
    if (2 * std::max(not_above, not_below) <= side * side + 1) {
      candidates.push_back(at);
    }
  }
  add_sort(candidates, network);

  const int median = candidates[candidates.size() / 2];
  std::string text = fmt::format("  return keep_nan(sizes, t{});\n", median);
  std::set<int> needed{median};
  std::reverse(network.begin(), network.end());
  for (const auto &[low, high] : network) {
    if (needed.contains(low) && needed.contains(high)) {
      text.insert(0, fmt::format("  low = min(t{0}, t{1}); t{1} = max(t{0}, t{1}); t{0} = low;\n",
                                 low, high));
    } else if (needed.contains(low) || needed.contains(high)) {
      text.insert(0, fmt::format("  t{0} = {1}(t{2}, t{3});\n", needed.contains(low) ? low : high,
                                 needed.contains(low) ? "min" : "max", low, high));
      needed.insert({low, high});
    }
  }
  return "  vec4 low;\n" + text;
}

NodePtr median_by_network(const Source &source, int radius) {
  ops::Stencil stencil{.taps = ops::square(radius),
                       .precision = source.node->precision(),
                       .bounds = ops::bounds_of_choice(source.node->bounds())};
  Wires all(stencil.taps.size());
  std::iota(all.begin(), all.end(), 0);
  const std::string sizes = stencil.bounds.is_known()
                                ? "vec4(0.0)"
                                : fmt::format("abs(t{})", fmt::join(all, ") + abs(t"));
  return over(source, stencil,
              {.of_all_terms =
                   fmt::format("  vec4 sizes = {};\n{}", sizes, median_network(2 * radius + 1))});
}

/// Halves the range that holds each median, and moves its ends in to values that are there. Each
/// round excludes at least one value, and 8-bit levels need at most 8.
NodePtr median_by_bisection(const Array &like, const Source &given, int radius) {
  const Source source = given.with(given.node);
  const Grid &grid = source.node->grid();
  const auto step = [&](const char *glsl, std::vector<NodePtr> inputs) {
    NodePtr node = ops::apply(source.engine, grid, {"median_filter", glsl}, std::move(inputs));
    source.engine.evaluate(node);
    return node;
  };
  NodePtr low = step("a", {extreme_around(source, Extreme::smallest, radius)});
  NodePtr high = step("a", {extreme_around(source, Extreme::largest, radius)});
  const auto is_open = [&] {
    const NodePtr open =
        ops::apply(source.engine, grid, {"median_filter", "vec4(lessThan(a, b))"}, {low, high});
    return max(Array(like.value().sibling({grid.size()}, open))).item() > 0;
  };
  ops::Stencil stencil{.taps = ops::square(radius)};
  const NodePtr half =
      ops::constant(source.engine, grid, static_cast<float>(stencil.taps.size()) / 2);
  while (is_open()) {
    const NodePtr guess =
        step("choose(lessThan(0.5 * a + 0.5 * b, b), 0.5 * a + 0.5 * b, a)", {low, high});
    stencil.others = {guess};
    const NodePtr is_below =
        step("vec4(greaterThan(a, b))",
             {over(source, stencil, {.term = "vec4(lessThanEqual(a, b))"}), half});
    // The value nearest to the guess on the median's side; negated if that is above.
    stencil.others = {guess, is_below};
    const NodePtr nearest = step("a", {over(source, stencil,
                                            {.term = "choose(equal(vec4(lessThanEqual(a, b)), c), "
                                                     "a * (2.0 * c - 1.0), vec4(-INFINITY))",
                                             .combine = "max(a, b)"})});
    low = step("keep_nan(a, choose(bvec4(c), a, -b))", {low, nearest, is_below});
    high = step("keep_nan(a, choose(bvec4(c), b, a))", {high, nearest, is_below});
  }
  return low;
}

} // namespace

Array erode(const Array &x, int radius, Border border) {
  return morphed("erode", x, Extreme::smallest, radius, border);
}

Array dilate(const Array &x, int radius, Border border) {
  return morphed("dilate", x, Extreme::largest, radius, border);
}

Array median_filter(const Array &x, int radius, Border border) {
  ops::expect_radius("median_filter", radius, 30);
  return ops::filtered(
      "median_filter", x, {.border = border, .radius = radius}, [&](const Source &source) {
        if (radius == 0) {
          return source.node;
        }
        // A network has all its taps in one shader.
        const Capabilities &capabilities = source.engine.capabilities();
        const int most_radius =
            capabilities.float_textures || source.node->precision() == Precision::byte ? 2 : 1;
        return radius <= most_radius ? median_by_network(source, radius)
                                     : median_by_bisection(x, source, radius);
      });
}

} // namespace gpgpu
