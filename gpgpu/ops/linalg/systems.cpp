#include "ops/linalg/systems.hpp"

#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu::ops {
namespace {

Array finite(std::string_view operation, const Array &x) {
  expect_real(operation, x);
  if (!std::isfinite(max(abs(x)).item())) {
    fail("{}: expected finite numbers, got an infinity or a NaN", operation);
  }
  return x;
}

} // namespace

Array system_matrix(std::string_view operation, const Array &a, bool square) {
  const Shape &shape = a.shape();
  if (shape.axes() != 2 || a.size() == 0 || (square && shape[0] != shape[1])) {
    fail("{}: expected a {}matrix with some elements, got shape {}", operation,
         square ? "square " : "", shape);
  }
  return finite(operation, plain(a, shape));
}

Array right_hand_sides(std::string_view operation, const Array &a, const Array &b) {
  leader(operation, std::array<Operand, 2>{a, b});
  if (b.shape().axes() < 1 || b.shape().axes() > 2 || b.shape()[0] != a.shape()[0] ||
      b.size() == 0) {
    fail("{}: expected a vector or matrix with as many rows as the first, got shapes {} and {}",
         operation, a.shape(), b.shape());
  }
  return finite(operation, plain(b, {b.shape()[0], b.size() / b.shape()[0]}));
}

Array within_range(std::string_view operation, const Array &solution) {
  if (!std::isfinite(max(abs(solution.eval())).item())) {
    fail("{}: the solution is beyond the range of float32", operation);
  }
  return solution;
}

Array scales_along(const Array &a, int axis) {
  const Array largest = max(abs(a), axis);
  return plain(where(largest, largest, 1), with_length(a.shape(), axis, 1));
}

Array column_of(const Array &matrix, Count k) {
  const Count rows = matrix.shape()[0];
  const Value &value = matrix.value();
  return Array(value.sibling(
      {rows, 1}, custom(*value.engine, {rows, 1},
                        {.name = "a column",
                         .code = {.glsl = "vec4 pixel(int row, int cell) { return "
                                          "vec4(element_of0(row, integers[0].x, 0)); }\n",
                                  .whole_pixels = true,
                                  .integers = {static_cast<int>(k)}},
                         .reaches = {at({}, k)}},
                        {natural(value)})));
}

graph::Reach at(std::optional<Count> row, std::optional<Count> column) {
  return {"a", [=](Rect cells) {
            return Rect{column ? Range{*column, *column + 1}.in_groups_of(lanes) : cells.x,
                        row ? Range{*row, *row + 1} : cells.y};
          }};
}

Array substituted(const Array &factors, Triangle triangle, const Array &b) {
  const Count rows = b.shape()[0];
  const bool is_lower = triangle == Triangle::unit_lower;
  const NodePtr matrix = natural(factors.value());
  NodePtr x = natural(b.value());
  for (Count step = 0; step < rows; ++step) {
    const Count k = is_lower ? step : rows - 1 - step;
    x = custom(*b.value().engine, x->grid(),
               {.name = "solve",
                .code = {.glsl = std::string(shading::embedded("kernels/substitute")),
                         .whole_pixels = true,
                         .integers = {static_cast<int>(k), is_lower ? 1 : -1}},
                .reaches = {at({}, {}), at(k, {}), at({}, k), at(k, k)}},
               {x, x, matrix, matrix});
  }
  return Array(b.value().sibling(b.shape(), x));
}

} // namespace gpgpu::ops
