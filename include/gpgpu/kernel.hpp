#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/border.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Your own GLSL. Every input must be used, and a compile error shows your own line. Code that
/// keeps to GLSL ES 1.00 runs on every device.
namespace gpgpu {

struct Input {
  std::string name;
  Operand operand;
};
using Inputs = std::vector<Input>;

/// An element-wise expression in which each name is a `float`. It broadcasts, fuses and tiles like
/// the built-in operations:
///
///     glsl("a * a + k", {{"a", a}, {"k", 2.0f}})
Array glsl(std::string_view expression, const Inputs &inputs);

struct KernelOptions {
  /// Promises that inputs shaped like the result are read only this far from the element's own
  /// indices, which lets them be larger than a texture. A read from further away gives NaN.
  std::optional<int> radius{};
  Border border = Border::zero;
  /// GLSL functions for the body to call.
  std::string functions{};
};

/// Like `kernel<N>`, with the number of outputs given at run time.
std::vector<Array> kernel_outputs(std::size_t outputs, std::string_view body, const Shape &shape,
                                  const Inputs &inputs, const KernelOptions &options = {});

/// Runs `body` once for each element of `shape`:
///
///     kernel("float s = 0.0;"
///            "LOOP(n, a_shape[1]) s += a(i, n) * b(n, j);"
///            "return s;", {rows, columns}, {{"a", a}, {"b", b}})
///
/// The body sees its indices `i`, `j` and `k`, and the result's `shape`. An array `a` is a function
/// of its indices, with its lengths in `a_shape`; a number is a `float`, or an `int` if given as
/// one. Where the last of three axes is 2 to 4 long, `a(i, j)` is a whole pixel, and the body may
/// return one. `LOOP(n, count)` is a `for` loop that every dialect accepts.
inline Array kernel(std::string_view body, const Shape &shape, const Inputs &inputs,
                    const KernelOptions &options = {}) {
  return kernel_outputs(1, body, shape, inputs, options).front();
}

/// A kernel that ends in `return first, second;`: `auto [x, v] = kernel<2>(...)`.
template <std::size_t N>
std::array<Array, N> kernel(std::string_view body, const Shape &shape, const Inputs &inputs,
                            const KernelOptions &options = {}) {
  std::vector<Array> outputs = kernel_outputs(N, body, shape, inputs, options);
  std::array<Array, N> results;
  std::move(outputs.begin(), outputs.end(), results.begin());
  return results;
}

} // namespace gpgpu
