#include "support/host.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace test {
namespace {

Indices lengths_of(const Shape &shape) {
  Indices lengths{1, 1, 1};
  std::copy(shape.begin(), shape.end(), lengths.begin());
  return lengths;
}

double largest_difference(const Array &actual, const Host &expected) {
  if (actual.shape() != expected.shape) {
    return INFINITY;
  }
  double largest = 0;
  auto want = expected.values.begin();
  for (const double got : actual.to_vector()) {
    if (got != *want && !(std::isnan(got) && std::isnan(*want))) {
      largest = std::isfinite(got - *want) ? std::max(largest, std::abs(got - *want)) : INFINITY;
    }
    ++want;
  }
  return largest;
}

} // namespace

Host Host::of(const Array &x) {
  const Floats values = x.to_vector();
  return {x.shape(), {values.begin(), values.end()}};
}

Host Host::made(const Shape &shape, const std::function<double(Indices)> &element) {
  const Indices lengths = lengths_of(shape);
  Host host{shape, {}};
  for (Count n = 0; n < shape.size(); ++n) {
    host.values.push_back(
        element({n / lengths[2] / lengths[1], n / lengths[2] % lengths[1], n % lengths[2]}));
  }
  return host;
}

Host Host::random(const Shape &shape, double low, double high, unsigned seed) {
  std::mt19937 bits(seed);
  std::uniform_real_distribution<double> spread(low, high);
  return made(shape, [&](Indices) { return static_cast<float>(spread(bits)); });
}

double Host::at(Indices indices) const {
  const Indices lengths = lengths_of(shape);
  return values.at((indices[0] * lengths[1] + indices[1]) * lengths[2] + indices[2]);
}

double Host::broadcast(const Shape &whole, Indices indices) const {
  Indices own{};
  for (int axis = 0; axis < shape.axes(); ++axis) {
    own.at(axis) = indices.at(axis + whole.axes() - shape.axes()) % shape[axis];
  }
  return at(own);
}

Array Host::on(const gpgpu::Context &gpu) const {
  return gpu.array(shape, Floats(values.begin(), values.end()));
}

Bytes random_bytes(Count size) {
  std::mt19937 bits(static_cast<unsigned>(size));
  Bytes bytes(size);
  std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::uint8_t>(bits()); });
  return bytes;
}

Bytes bytes_of(const Array &picture) {
  Bytes bytes(picture.size());
  picture.read(std::span(bytes));
  return bytes;
}

Count bordered(Count at, Count length, gpgpu::Border border) {
  while (at < 0 || at >= length) {
    if (border == gpgpu::Border::zero) {
      return -1;
    }
    if (border == gpgpu::Border::edge || length == 1) {
      return std::clamp<Count>(at, 0, length - 1);
    }
    if (border == gpgpu::Border::wrap) {
      at += at < 0 ? length : -length;
    } else {
      at = at < 0 ? -at : 2 * (length - 1) - at;
    }
  }
  return at;
}

double error(const Array &actual, const Host &expected) {
  double largest = 1e-30;
  for (const double value : expected.values) {
    largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  }
  return largest_difference(actual, expected) / largest;
}

double levels_off(const Array &actual, const Host &expected) {
  return 255 * largest_difference(actual, expected);
}

bool same_bits(const Floats &a, const Floats &b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](float x, float y) {
    return (std::isnan(x) && std::isnan(y)) || (x == y && std::signbit(x) == std::signbit(y));
  });
}

} // namespace test
