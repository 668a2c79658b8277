#include "ops/array/lookup.hpp"

#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <fmt/format.h>

#include <bit>

namespace gpgpu::ops {
namespace {

/// `expression` may call one function of glsl/kernels/lookup.glsl once, and sees the `inputs` as a
/// and b, and `numbers[0].x`.
NodePtr with_lookup(Engine &engine, const NodePtr &table, std::string_view expression, float number,
                    std::vector<NodePtr> inputs) {
  const Grid &grid = inputs[0]->grid();
  const Grid &source = table->grid();
  graph::Custom pass{.name = "take", .gathers = true};
  pass.code.glsl = fmt::format("{}\nfloat element(int row, int column, int channel) {{\n",
                               shading::embedded("kernels/lookup"));
  pass.code.numbers = {number};
  pass.code.integers = {static_cast<int>(source.columns), source.channels,
                        static_cast<int>(source.size()), static_cast<int>(source.rows)};
  pass.reaches.push_back({"x", [all = rect_of(source.cells())](Rect) { return all; }});
  for (std::size_t n = 0; n < inputs.size(); ++n) {
    pass.code.glsl +=
        fmt::format("  float {} = element_of{}(row, column, channel);\n", "ab"[n], n + 1);
    pass.reaches.push_back(same_cells());
  }
  pass.code.glsl += fmt::format("  return {};\n}}\n", expression);
  inputs.insert(inputs.begin(), table);
  return custom(engine, grid, std::move(pass), std::move(inputs));
}

/// A binary search, with one pass for each bit of the answer.
Array count_where(const Array &sorted, std::string_view comparison, const Array &targets) {
  Engine &engine = *sorted.value().engine;
  const NodePtr wanted = targets.value().node;
  NodePtr count = constant(engine, wanted->grid(), 0);
  const std::string step =
      fmt::format("lookup(a + (numbers[0].x - 1.0), NAN) {} b ? a + numbers[0].x : a", comparison);
  for (auto bit = std::bit_floor(static_cast<std::uint64_t>(sorted.size())); bit > 0; bit /= 2) {
    count =
        with_lookup(engine, sorted.value().node, step, static_cast<float>(bit), {count, wanted});
  }
  return Array(targets.value().sibling(targets.shape(), count));
}

} // namespace

Array looked_up(const Array &table, const Array &indices, float otherwise) {
  if (table.size() == 0) {
    return filled(table, indices.shape(), otherwise);
  }
  return plain(table, table.shape()).value().changed(indices.shape(), [&](const NodePtr &part) {
    return with_lookup(*table.value().engine, part, "lookup(a, numbers[0].x)", otherwise,
                       {indices.value().node});
  });
}

Array looked_up(const Array &matrix, const Array &rows, const Array &columns) {
  Engine &engine = *matrix.value().engine;
  const Shape shape = *broadcast_shape(rows.shape(), columns.shape());
  if (matrix.size() == 0) {
    return filled(matrix, shape, 0);
  }
  const auto spread = [&](const Array &x) {
    return broadcast(engine, x.value().node, x.shape(), shape);
  };
  return plain(matrix, matrix.shape()).value().changed(shape, [&](const NodePtr &part) {
    return with_lookup(engine, regrid(engine, part, {matrix.shape()[0], matrix.shape()[1]}),
                       "lookup_in_matrix(int(a), int(b))", 0, {spread(rows), spread(columns)});
  });
}

Array rows_at(const Array &matrix, const Array &rows) {
  return looked_up(matrix, plain(rows, {rows.size(), 1}),
                   positions(matrix, {1, matrix.shape()[1]}));
}

Array count_up_to(const Array &sorted, const Array &targets) {
  return count_where(sorted, "<=", targets);
}

Array count_below(const Array &sorted, const Array &targets) {
  return count_where(sorted, "<", targets);
}

} // namespace gpgpu::ops
