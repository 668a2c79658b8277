#pragma once

#include "support/catch.hpp"
#include "support/host.hpp"

#include <limits>

namespace test {

constexpr float inf = std::numeric_limits<float>::infinity();
constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// A context of the profile under test, which CTest sets in the environment. Its shaders are left
/// in the folder `GPGPU_TEST_SHADERS`, if that is set.
gpgpu::Context open(gpgpu::Options options = {});

/// One such context for all tests, so that they share compiled programs.
const gpgpu::Context &gpu();

inline Array vector_of(const Floats &values) { return gpu().array({values.size()}, values); }

inline Array noise(const Shape &shape, const gpgpu::Context &context = gpu()) {
  return context.image(shape, random_bytes(shape.size()), gpgpu::Alpha::none);
}

/// How many passes it takes to evaluate `x`.
Count passes_for(const Array &x, const gpgpu::Context &context = gpu());

/// Whether textures are so small that sums take extra passes and whole inputs do not fit one.
inline bool is_tiled() { return gpu().info().max_texture <= 64; }

} // namespace test
