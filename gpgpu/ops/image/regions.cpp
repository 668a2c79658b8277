#include "ops/image/regions.hpp"

#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/lookup.hpp"
#include "ops/image/filtered.hpp"

#include <gpgpu/gpgpu.hpp>

#include <bit>

// The runs of 1s along the rows are the nodes of a graph, which is far smaller than the picture.
// Its trees are joined in a number of rounds that grows with the logarithm of a region's length.
namespace gpgpu {
namespace {

using ops::looked_up;

/// Running sums in reading order. They stay in the matrix's own layout.
Array running_count(const Array &x) {
  const Array totals = sum(x, 1);
  return (cumsum(x, 1) + reshape(cumsum(totals) - totals, {totals.size(), 1})).eval();
}

/// The runs, numbered from 1 in reading order. Node 0 stands for the background.
class Runs {
public:
  explicit Runs(const Array &mask) {
    const Array left = slice(pad(mask, {{0, 0}, {1, 0}}), {Slice{}, Slice{.stop = -1}});
    const Array started = running_count(mask > left);
    numbers_ = (started * mask).eval();
    const Array row_ends = slice(started, {Slice{}, -1}).eval();
    const auto count = static_cast<Count>(slice(row_ends, {-1}).item());
    ops::expect_exact_indices("label", count + 1);
    nodes_ = ops::positions(mask, {count + 1});
    rows_ = ops::count_below(row_ends, nodes_).eval();
    columns_ = ops::filled(mask, nodes_.shape(), 0);
    for (auto bit = std::bit_floor(static_cast<std::uint64_t>(mask.shape()[1])); bit > 0;
         bit /= 2) {
      const Array further = minimum(columns_ + bit, mask.shape()[1] - 1).eval();
      columns_ = where(looked_up(started, rows_, further - 1) < nodes_, further, columns_).eval();
    }
  }

  [[nodiscard]] const Array &nodes() const { return nodes_; }
  /// The node of each pixel.
  [[nodiscard]] const Array &numbers() const { return numbers_; }
  /// `matrix` at the start of each run.
  [[nodiscard]] Array at_starts(const Array &matrix) const {
    return looked_up(matrix, rows_, columns_);
  }

  /// The run that touches the start of each, one row up or down, or else that run itself. Of two
  /// runs that touch, the one that starts later finds the other so.
  [[nodiscard]] Array neighbours(int rows, int connectivity) const {
    Array found = looked_up(numbers_, rows_ + rows, columns_);
    if (connectivity == 8) {
      found = maximum(found, looked_up(numbers_, rows_ + rows, columns_ - 1));
    }
    return where(found * nodes_, found, nodes_).eval();
  }

private:
  Array numbers_;
  Array nodes_;
  Array rows_;
  Array columns_;
};

/// Each node's root, by following pointers to pointers.
Array flattened(Array parents) {
  for (;;) {
    const Array further = looked_up(parents.eval(), parents);
    Array furthest = looked_up(further, further).eval();
    if (max(furthest != further).item() == 0) {
      return furthest;
    }
    parents = furthest;
  }
}

/// The smallest node connected to each. No parent is larger than its node, and `from` is joined to
/// `to`.
Array roots_of(Array parents, const Array &nodes, Array from, Array to) {
  for (;;) {
    parents = flattened(parents);
    const Array a = looked_up(parents, from).eval();
    const Array b = looked_up(parents, to).eval();
    const Array apart = ops::flat(argwhere(a != b));
    if (apart.size() == 0) {
      return parents;
    }
    from = looked_up(maximum(a, b), apart).eval();
    to = looked_up(minimum(a, b), apart).eval();
    // A fragment cannot scatter, so each root looks for its smallest neighbour in a sorted list.
    const Array by_target = argsort(to);
    const Array order = looked_up(by_target, argsort(looked_up(from, by_target)));
    const Array sorted = looked_up(from, order);
    const Array first = ops::count_below(sorted, nodes);
    parents = where(looked_up(sorted, first, -1) == nodes, looked_up(looked_up(to, order), first),
                    parents);
  }
}

} // namespace

Array ops::regions_with(const Array &mask, const Array &seeds) {
  const Runs runs(mask);
  const Array total = sum(seeds);
  expect_exact_indices("canny", static_cast<Count>(total.item()) + 1);
  const Array before = runs.at_starts(running_count(seeds) - seeds).eval();
  const Array next = runs.nodes() + 1;
  const Array has_seed = where(next < runs.nodes().size(), looked_up(before, next), total) > before;
  // Runs with a seed hang from node 0, so whatever has that root is connected to one.
  const Array above = runs.neighbours(-1, 8);
  const Array roots =
      roots_of(where(has_seed, 0, above), runs.nodes(), concatenate({runs.nodes(), runs.nodes()}),
               concatenate({above, runs.neighbours(1, 8)}));
  return (looked_up(roots, runs.numbers()) == 0) * mask;
}

Array label(const Array &x, int connectivity) {
  ops::expect_image("label", x);
  if (connectivity != 4 && connectivity != 8) {
    fail("label: expected a connectivity of 4 or 8, got {}", connectivity);
  }
  const Runs runs((ops::grey_plane(x) != 0).eval());
  const Array roots = roots_of(runs.neighbours(-1, connectivity), runs.nodes(), runs.nodes(),
                               runs.neighbours(1, connectivity));
  const Array labels = looked_up(cumsum(roots == runs.nodes()) - 1, roots);
  return looked_up(labels, runs.numbers());
}

} // namespace gpgpu
