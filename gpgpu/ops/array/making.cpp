#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"
#include "shader/embedded.hpp"

#include <gpgpu/context.hpp>
#include <gpgpu/elementwise.hpp>
#include <gpgpu/fourier.hpp>

#include <random>

namespace gpgpu {
namespace {

/// `shaped` is an expression in two uniform `vec4`s, u and v.
Array random(const Array &like, const char *name, const Shape &shape, std::uint64_t seed,
             std::string_view shaped) {
  constexpr int keys = 24;
  constexpr Count canonical_width = 1024;
  ops::Engine &engine = *like.value().engine;
  const Grid grid = ops::grid_of(shape, engine.capabilities());
  const Count width = ops::fold_width(engine.capabilities());
  shading::CustomCode code{
      .glsl = fmt::format("vec4 shaped(vec4 u, vec4 v) {{ return {}; }}\n\n{}", shaped,
                          shading::embedded("kernels/random")),
      .whole_pixels = true,
      .integers = {static_cast<int>(shape.axes() == 1 ? canonical_width / width : 1),
                   static_cast<int>(width)}};
  std::mt19937_64 bits(seed); // The standard fixes its output.
  std::generate_n(std::back_inserter(code.numbers), keys,
                  [&] { return static_cast<float>(bits() >> 52); });
  return Array(like.value().sibling(
      shape,
      ops::custom(engine, grid, {.name = name, .code = std::move(code), .reaches = {}}, {})));
}

} // namespace

Array Context::zeros(const Shape &shape) const { return full(shape, 0); }

Array Context::arange(std::int64_t n) const {
  ops::expect_exact_indices("arange", n);
  return ops::positions(zeros({}), {std::max<Count>(n, 0)});
}

Array Context::eye(std::int64_t n) const { return ops::identity(zeros({n, n}), n); }

Array ops::identity(const Array &like, Count n) {
  return positions(like, {n, 1}) == positions(like, {1, n});
}

Array Context::uniform(const Shape &shape, std::uint64_t seed) const {
  return random(zeros({}), "uniform", shape, seed, "u");
}

Array Context::normal(const Shape &shape, std::uint64_t seed) const {
  return ops::normal(zeros({}), shape, seed);
}

Array ops::normal(const Array &like, const Shape &shape, std::uint64_t seed) {
  return random(like, "normal", shape, seed,
                "sqrt(-2.0 * logarithm(1.0 - u)) * cosines_of_turns(v)");
}

Array Context::fftfreq(std::int64_t n, float spacing) const {
  if (n < 1) {
    fail("fftfreq: expected a length of at least 1, got {}", n);
  }
  const Array k = arange(n);
  return where(k < (n + 1) / 2, k, k - n) / (static_cast<float>(n) * spacing);
}

} // namespace gpgpu
