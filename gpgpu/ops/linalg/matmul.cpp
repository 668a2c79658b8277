#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/elementwise.hpp>
#include <gpgpu/linalg.hpp>
#include <gpgpu/rearrange.hpp>
#include <gpgpu/reduce.hpp>

namespace gpgpu {
namespace {

using ops::plain;

/// With a single row or column in the result, a reduction has more to do in parallel than a loop.
Array real_product(const Array &a, const Array &b, Count rows, Count inner, Count columns) {
  if (rows == 1 && columns == 1) {
    return sum(plain(a, {inner}) * plain(b, {inner}));
  }
  if (columns == 1) {
    return sum(plain(a, {rows, inner}) * plain(b, {inner}), 1);
  }
  if (rows == 1) {
    return sum(plain(a, {inner, 1}) * plain(b, {inner, columns}), 0);
  }
  ops::Engine &engine = *a.value().engine;
  const Grid grid{rows, columns};
  if (inner == 0) {
    return Array(a.value().sibling({rows, columns}, ops::constant(engine, grid, 0)));
  }
  shading::Kernel kernel{
      .name = "matmul",
      .reads = {{.row = {shading::same_row}, .column = {shading::each_term}},
                {.row = {shading::each_term}, .column = {shading::same_column(grid)}}},
      .term = "a * b",
      .loops = true,
      .shared_rows = 8};
  return Array(a.value().sibling(
      {rows, columns}, ops::fold(engine, grid, std::move(kernel), inner,
                                 {ops::regrid(engine, a.value().node, {rows, inner}),
                                  ops::regrid(engine, b.value().node, {inner, columns})})));
}

} // namespace

Array matmul(const Array &a, const Array &b) {
  ops::leader("matmul", std::array<Operand, 2>{a, b});
  if (a.shape().axes() == 0 || b.shape().axes() == 0 || b.shape().axes() == 3) {
    fail("matmul: expected 1 to 3 axes on the left and 1 or 2 on the right, got shapes {} and {}",
         a.shape(), b.shape());
  }
  const Count inner = a.shape()[-1];
  if (b.shape()[0] != inner) {
    fail("matmul: expected the last axis on the left to match the first on the right, got shapes "
         "{} and {}",
         a.shape(), b.shape());
  }
  std::vector<Count> lengths(a.shape().begin(), a.shape().end() - 1);
  const Count rows = Shape(lengths).size();
  const Count columns = b.shape().axes() == 2 ? b.shape()[1] : 1;
  lengths.insert(lengths.end(), b.shape().begin() + 1, b.shape().end());
  const auto product = [&](const Array &left, const Array &right) {
    return reshape(real_product(left, right, rows, inner, columns), Shape(lengths));
  };
  if (a.is_complex() && b.is_complex()) {
    return complex(product(real(a), real(b)) - product(imag(a), imag(b)),
                   product(real(a), imag(b)) + product(imag(a), real(b)));
  }
  if (a.is_complex() || b.is_complex()) {
    return complex(product(real(a), real(b)),
                   a.is_complex() ? product(imag(a), b) : product(a, imag(b)));
  }
  return ops::derived_from(a.value().meaning.is_levels() ? a : b, product(a, b));
}

Array dot(const Array &a, const Array &b) {
  return a.shape().axes() == 0 || b.shape().axes() == 0 ? a * b : matmul(a, b);
}

Array outer(const Array &a, const Array &b) {
  return reshape(reshape(a, {a.size()}), {a.size(), 1}) * reshape(b, {b.size()});
}

} // namespace gpgpu
