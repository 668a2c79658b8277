#include "cli/language/rows.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>
#include <cmath>

namespace gpgpu::cli {
namespace {

/// One length may be -1, for whatever is left.
Array reshaped(Args call) {
  const Array x = call.array("x");
  std::vector<std::int64_t> lengths = call["shape"].integers();
  if (const auto rest = std::find(lengths.begin(), lengths.end(), -1); rest != lengths.end()) {
    *rest = 1;
    *rest = x.size() / std::max<std::int64_t>(Shape(lengths).size(), 1);
  }
  return reshape(x, Shape(lengths));
}

template <Array (*dense)(const Array &, const Array &)> Array product(Args call) {
  if (const Sparse *a = call["a"].sparse()) {
    return matmul(*a, call.array("b"));
  }
  const Sparse *b = call["b"].sparse();
  return b != nullptr ? matmul(call.array("a"), *b) : dense(call.array("a"), call.array("b"));
}

Array conjugate_gradients(Args call) {
  const CgOptions options{call.real("tolerance", CgOptions{}.tolerance),
                          call.small_integer("iterations").value_or(0)};
  const Sparse *a = call["a"].sparse();
  return a != nullptr ? cg(*a, call.array("b"), options)
                      : cg(call.array("a"), call.array("b"), options);
}

/// A number, one pair, or a pair for each axis.
Array padded(Args call) {
  const Array given = call.array("margins");
  const std::vector<float> numbers = given.to_vector();
  if ((given.shape().axes() > 0 && given.shape()[-1] != 2) ||
      std::any_of(numbers.begin(), numbers.end(),
                  [](float n) { return n != std::floor(n) || n > 1e7F; })) {
    throw Mistake{call["margins"].place,
                  "expected a whole number, [before, after], or such a pair for each axis"};
  }
  std::vector<Margins> margins;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    margins.push_back(
        {std::lround(numbers[at]), std::lround(numbers[std::min(at + 1, numbers.size() - 1)])});
  }
  return pad(call.array("x"), margins, border_of(call, Border::zero));
}

template <Array (Context::*function)(const Shape &, std::uint64_t) const>
Array at_random(Args call) {
  return (call.gpu().*function)(Shape(call["shape"].integers()),
                                call.find("seed") != nullptr ? call["seed"].integer() : 0);
}

template <Array (*function)(const std::vector<Array> &, int)> Array joining(Args call) {
  return function(call["arrays"].arrays(call.gpu()), call.small_integer("axis").value_or(0));
}

template <Array (*function)(const Array &, int)> Array along_last(Args call) {
  return function(call.array("x"), call.small_integer("axis").value_or(-1));
}

template <Array (*function)(const Array &, const Array &)> Array of_a_and_b(Args call) {
  return function(call.array("a"), call.array("b"));
}

template <Array (*function)(const Array &, Axis)> Array along_axis(Args call) {
  return function(call.array("x"), call.small_integer("axis"));
}

} // namespace

std::vector<Operation> array_operations() {
  // clang-format off
  return {
      {"Making", "full", "shape, value", "One value everywhere.", "full([2, 2], 7)", "7 7; 7 7",
       [](Args call) { return call.gpu().full(Shape(call["shape"].integers()), call.real("value")); }},
      {"Making", "zeros", "shape", "0 everywhere.", "zeros(3)", "0 0 0",
       [](Args call) { return call.gpu().zeros(Shape(call["shape"].integers())); }},
      {"Making", "arange", "n", "0, 1, ... up to but without n.", "arange(4)", "0 1 2 3",
       [](Args call) { return call.gpu().arange(call["n"].integer()); }},
      {"Making", "eye", "n", "The identity matrix.", "eye(2)", "1 0; 0 1",
       [](Args call) { return call.gpu().eye(call["n"].integer()); }},
      {"Making", "uniform", "shape, seed=0", "Random numbers from 0 up to 1, the same on every device.", "uniform(3, seed=1)", "0.879218 0.180693 0.432078",
       at_random<&Context::uniform>},
      {"Making", "normal", "shape, seed=0", "Random numbers with mean 0 and variance 1.", "normal(3, seed=1)", "-2.0326 -0.0486618 -0.385286",
       at_random<&Context::normal>},
      {"Shape", "transpose", "x", "Reverses the axes. A picture keeps its channels last.", "transpose([[0, 0.2], [0.4, 0.6]])", "0 0.4; 0.2 0.6",
       of_x<transpose>},
      {"Shape", "reshape", "x, shape", "The same elements in another shape. One length may be -1.", "reshape([1, 2, 3, 4], [2, -1])", "1 2; 3 4",
       reshaped},
      {"Shape", "concatenate", "arrays, axis=0", "Joins arrays along an axis.", "concatenate([[1, 2], [3]])", "1 2 3", joining<concatenate>},
      {"Shape", "stack", "arrays, axis=0", "Joins arrays along a new axis.", "stack([[1, 2], [3, 4]], axis=1)", "1 3; 2 4", joining<stack>},
      {"Shape", "flip", "x, axis=all", "Reverses an axis.", "flip([[0.2, 0.6, 1]], 1)", "1 0.6 0.2", along_axis<flip>},
      {"Shape", "roll", "x, shift, axis=flat", "Shifts, and what leaves comes in at the start.", "roll([[0.2, 0.6, 1]], 1, axis=1)", "1 0.2 0.6",
       [](Args call) { return roll(call.array("x"), call["shift"].integer(), call.small_integer("axis")); }},
      {"Shape", "pad", "x, margins, border=zero", "Extends by a number, by [before, after], or by a pair for each axis.", "pad([1, 2], [1, 2], border=edge)", "1 1 2 2 2", padded},
      {"Reducing", "sum", "x, *, axis=all", "Adds pairwise. Alpha is skipped.", "sum([[0.2, 0.4], [0.6, 1]], axis=0)", "0.8 1.4", along_axis<sum>},
      {"Reducing", "min", "x, *, axis=all", "The smallest element; NaN wins.", "min([3, 1, 2])", "1", along_axis<min>},
      {"Reducing", "max", "x, *, axis=all", "The largest element; NaN wins.", "max([[1, 5], [4, 2]], axis=1)", "5 4", along_axis<max>},
      {"Reducing", "prod", "x, *, axis=all", "The product.", "prod([2, 3, 4])", "24", along_axis<prod>},
      {"Reducing", "mean", "x, *, axis=all", "The mean.", "mean([1, 2, 6])", "3", along_axis<mean>},
      {"Reducing", "var", "x, *, axis=all", "The variance, divided by the number of elements.", "var([10001, 10003])", "1", along_axis<var>},
      {"Reducing", "std", "x, *, axis=all", "Its square root.", "std([1, 5])", "2", along_axis<gpgpu::std>},
      {"Reducing", "norm", "x, *, axis=all", "The square root of the sum of squares.", "norm([3, 4])", "5", along_axis<norm>},
      {"Reducing", "argmin", "x, *, axis=flat", "The first index of the smallest element.", "argmin([3, 1, 1])", "1", along_axis<argmin>},
      {"Reducing", "argmax", "x, *, axis=flat", "The first index of the largest element.", "argmax([3, 1, 7])", "2", along_axis<argmax>},
      {"Ordering", "cumsum", "x, axis=flat", "Running sums.", "cumsum([1, 2, 3, 4, 5])", "1 3 6 10 15", along_axis<cumsum>},
      {"Ordering", "sort", "x, axis=-1", "Ascending, with NaN last.", "sort([3, nan, 1, 2, 0])", "0 1 2 3 nan", along_last<sort>},
      {"Ordering", "argsort", "x, axis=-1", "The indices that sort; equal elements keep their order.", "argsort([3, 1, 3, 0])", "3 1 0 2", along_last<argsort>},
      {"Ordering", "argwhere", "x", "A row with the indices of each element that is not 0.", "argwhere([[0, 5], [7, 0]])", "0 1; 1 0", of_x<argwhere>},
      {"Ordering", "take", "x, indices, axis=flat", "The elements at the indices.", "take([10, 20, 30], [2, -3])", "30 10",
       [](Args call) { return take(call.array("x"), call.array("indices"), call.small_integer("axis")); }},
      {"Ordering", "scatter_add", "x, indices, values", "x with each value added at its row-major index.", "scatter_add([0, 0, 0], [2, 0, 2], [1, 2, 3])", "2 0 4",
       [](Args call) { return scatter_add(call.array("x"), call.array("indices"), call.array("values")); }},
      {"Ordering", "histogram", "x, bins, low, high", "The counts in equal intervals, of which the last includes high.", "histogram([0, 1, 3, 4, 9], 2, 0, 4)", "2 2",
       [](Args call) { return histogram(call.array("x"), call["bins"].integer(), call.real("low"), call.real("high")); }},
      {"Linear algebra", "matmul", "a, b", "The matrix product. A vector is a row on the left and a column on the right.", "[[1, 2], [3, 4]] @ [[0, 1], [10, 0]]", "20 1; 40 3",
       product<matmul>},
      {"Linear algebra", "dot", "a, b", "The same, or a plain product with a number.", "dot([1, 2], [3, 4])", "11", product<dot>},
      {"Linear algebra", "outer", "a, b", "Each element of a times each of b.", "outer([1, 2], [3, 4])", "3 4; 6 8", of_a_and_b<outer>},
      {"Linear algebra", "solve", "a, b", "The x of a @ x = b, by LU with pivoting.", "solve([[0, 2], [4, 1]], [4, 6])", "1 2", of_a_and_b<solve>},
      {"Linear algebra", "inv", "x", "The inverse.", "inv([[0, 2], [4, 0]])", "0 0.25; 0.5 0", of_x<inv>},
      {"Linear algebra", "det", "x", "The determinant.", "det([[1, 2], [3, 4]])", "-2", of_x<det>},
      {"Linear algebra", "lstsq", "a, b", "The x that minimises norm(a @ x - b), by QR.", "lstsq([[1, 0], [1, 1], [1, 2]], [1, 2, 6])", "0.5 2.5", of_a_and_b<lstsq>},
      {"Linear algebra", "cg", "a, b, tolerance=1e-6, iterations=auto", "Solves by conjugate gradients; a is symmetric and positive definite, and may be sparse.", "cg([[4, 1], [1, 3]], [6, 7])", "1 2", conjugate_gradients},
      {"Fourier", "fft", "x, axis=-1", "The discrete Fourier transform, of any length.", "fft([1, 2, 0, 0])", "3+0j 1-2j -1+0j 1+2j", along_last<fft>},
      {"Fourier", "ifft", "x, axis=-1", "Its inverse.", "ifft([6, 2])", "4+0j 2+0j", along_last<ifft>},
      {"Fourier", "fft2", "x", "The transform along both axes of a matrix.", "fft2([[1, 2], [3, 4]])", "10+0j -2+0j; -4+0j 0+0j", of_x<fft2>},
      {"Fourier", "ifft2", "x", "Its inverse.", "ifft2([[10, -2], [-4, 0]])", "1+0j 2+0j; 3+0j 4+0j", of_x<ifft2>},
      {"Fourier", "fftshift", "x, axis=all", "Moves frequency 0 to the middle.", "fftshift([0, 1, -1])", "-1 0 1", along_axis<fftshift>},
      {"Fourier", "ifftshift", "x, axis=all", "Moves it back.", "ifftshift([-1, 0, 1])", "0 1 -1", along_axis<ifftshift>},
      {"Fourier", "fftfreq", "n, spacing=1", "The frequency of each element of a transform.", "fftfreq(4)", "0 0.25 -0.5 -0.25",
       [](Args call) { return call.gpu().fftfreq(call["n"].integer(), call.real("spacing", 1)); }},
      {"Complex", "complex", "re, im", "A complex array, of up to 2 axes.", "complex([1, 2], 3) * complex(0, 1)", "-3+1j -3+2j",
       [](Args call) { return complex(call.array("re"), call.array("im")); }},
      {"Complex", "real", "x", "The real part.", "real(complex(3, 4))", "3", of_x<real>},
      {"Complex", "imag", "x", "The imaginary part.", "imag(complex(3, 4))", "4", of_x<imag>},
      {"Complex", "conj", "x", "The conjugate.", "conj(complex(3, 4))", "3-4j", of_x<conj>},
      {"Complex", "angle", "x", "The angle from the real axis, in radians.", "angle(complex(0, 1))", "1.570796", of_x<angle>},
  };
  // clang-format on
}

} // namespace gpgpu::cli
