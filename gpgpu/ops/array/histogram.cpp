#include "ops/array/histogram.hpp"

#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/lookup.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu {
namespace {

constexpr Count largest_exact = Count{1} << float_bits;
/// Comparing each value with more edges than this takes longer than sorting.
constexpr Count most_compared_edges = 1025;

Array differences(const Array &rows) {
  return slice(rows, {Slice{}, Slice{.start = 1}}) - slice(rows, {Slice{}, Slice{.stop = -1}});
}

/// Like a matrix product, with a comparison in place of the multiplication.
Array by_comparing(const Array &values, const Array &edges) {
  constexpr Count longest_row = 1024;
  ops::Engine &engine = *values.value().engine;
  const Count length = std::min(round_up(values.size(), lanes), longest_row);
  const Grid rows{ceil_div(values.size(), length), length};
  const ops::Walk padded{.length = rows.size(),
                         .stride = 1,
                         .extent = values.size(),
                         .border = Border::zero,
                         .fill = NAN};
  const Grid grid{rows.rows, edges.size()};
  shading::Kernel kernel{.name = "histogram",
                         .reads = {{.row = {shading::same_row}, .column = {shading::each_term}},
                                   {.column = {shading::same_column(grid)}}},
                         .term = "vec4(lessThan(a, b))",
                         .loops = true};
  const ops::NodePtr below =
      ops::fold(engine, grid, std::move(kernel), length,
                {ops::gather(engine, values.value().node, {padded}, rows),
                 ops::regrid(engine, edges.value().node, {1, edges.size()})});
  return sum(differences(Array(values.value().sibling({grid.rows, grid.columns}, below))), 0);
}

Array by_sorting(const Array &values, const Array &edges) {
  Array counts = ops::filled(values, {1, edges.size() - 1}, 0);
  for (Count first = 0; first < values.size(); first += largest_exact) {
    const Array sorted = sort(slice(values, {Slice{first, first + largest_exact}}));
    counts =
        (counts + differences(reshape(ops::count_below(sorted, edges), {1, edges.size()}))).eval();
  }
  return ops::flat(counts);
}

} // namespace

Array ops::counts_between(const Array &x, std::span<const float> edges) {
  const Array values = flat(colours_of(x));
  const Array bounds = uploaded(x, {edges.size()}, edges);
  return values.size() > 0 && bounds.size() <= most_compared_edges ? by_comparing(values, bounds)
                                                                   : by_sorting(values, bounds);
}

Array histogram(const Array &x, std::int64_t bins, float low, float high) {
  ops::expect_real("histogram", x);
  ops::expect_exact_indices("histogram", bins);
  if (bins < 1 || !(low < high) || !std::isfinite(low) || !std::isfinite(high)) {
    fail("histogram: expected at least one bin and a finite low below high, got {} bins from {} to "
         "{}",
         bins, low, high);
  }
  std::vector<float> edges;
  edges.reserve(bins + 1);
  for (Count edge = 0; edge < bins; ++edge) {
    edges.push_back(static_cast<float>(std::lerp(
        double{low}, double{high}, static_cast<double>(edge) / static_cast<double>(bins))));
  }
  edges.push_back(high == 0 ? std::numeric_limits<float>::min() : std::nextafter(high, INFINITY));
  Array counts = ops::counts_between(x, edges);
  if (x.size() > largest_exact && max(counts.eval()).item() >= largest_exact) {
    fail("histogram: a count reaches 16777216, beyond which float32 is not exact");
  }
  return counts;
}

} // namespace gpgpu
