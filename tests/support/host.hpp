#pragma once

#include <gpgpu/gpgpu.hpp>

#include <array>
#include <functional>
#include <vector>

/// References in double precision, written for clarity and not for speed.
namespace test {

using gpgpu::Array;
using gpgpu::Shape;
using Count = std::int64_t;
using Floats = std::vector<float>;
using Bytes = std::vector<std::uint8_t>;

/// One index for each axis of a shape, then zeros.
using Indices = std::array<Count, 3>;

struct Host {
  Shape shape;
  std::vector<double> values;

  static Host of(const Array &x);
  static Host made(const Shape &shape, const std::function<double(Indices)> &element);
  /// Values that float32 holds exactly; the same for the same shape and seed.
  static Host random(const Shape &shape, double low = -1, double high = 1, unsigned seed = 1);

  [[nodiscard]] double at(Indices indices) const;
  /// The element that NumPy's broadcasting puts at `indices` of `whole`.
  [[nodiscard]] double broadcast(const Shape &whole, Indices indices) const;
  [[nodiscard]] Array on(const gpgpu::Context &gpu) const;
};

Bytes random_bytes(Count size);
Bytes bytes_of(const Array &picture);

/// The position that a border rule reads, or -1 for zero.
Count bordered(Count at, Count length, gpgpu::Border border);

/// The largest difference, relative to the largest expected value. Infinite where the shapes
/// differ, or where an infinity or a NaN is on one side only.
double error(const Array &actual, const Host &expected);

/// The largest difference, in 8-bit levels.
double levels_off(const Array &actual, const Host &expected);

/// Whether each value is the same, with all NaNs alike and zeros told apart by their sign.
bool same_bits(const Floats &a, const Floats &b);

} // namespace test
