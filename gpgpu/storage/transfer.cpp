#include "storage/transfer.hpp"

#include "core/fail.hpp"

#include <array>
#include <cmath>

namespace gpgpu::storage {
namespace {

/// As in glsl/storage/fixed.glsl: the whole part, then the fraction.
using Fixed = std::array<std::uint8_t, 2>;
constexpr float fixed_scale = 63.75F;

float from_fixed(Fixed fixed) {
  return (static_cast<float>(fixed[0] - 128) + static_cast<float>(fixed[1]) / 255) / fixed_scale;
}

Fixed to_fixed(float value) {
  const float whole = std::floor(value * fixed_scale);
  return {static_cast<std::uint8_t>(whole + 128),
          static_cast<std::uint8_t>(std::lround((value * fixed_scale - whole) * 255))};
}

template <class Element> std::vector<Element> elements_of(const Tiles &tiles) {
  std::vector<Element> elements(static_cast<std::size_t>(tiles.grid().size()));
  tiles.read(std::as_writable_bytes(std::span(elements)));
  return elements;
}

} // namespace

void read_floats(const Tiles &tiles, std::span<float> values) {
  if (tiles.format().precision == Precision::full) {
    tiles.read(std::as_writable_bytes(values));
  } else if (tiles.format().precision == Precision::fixed) {
    const std::vector<Fixed> elements = elements_of<Fixed>(tiles);
    std::transform(elements.begin(), elements.end(), values.begin(), from_fixed);
  } else {
    const std::vector<std::uint8_t> levels = elements_of<std::uint8_t>(tiles);
    std::transform(levels.begin(), levels.end(), values.begin(),
                   [](std::uint8_t level) { return static_cast<float>(level) * (1.0F / 255); });
  }
}

Tiles moved(const Tiles &tiles, Pool &pool, const Format &format) {
  if (&tiles.format() == &formats::wide_fixed || &format == &formats::wide_fixed) {
    fail("a filter cannot move to another device between its two passes");
  }
  Tiles copy(pool, tiles.grid(), format);
  if (format.bytes_per_cell() == lanes) {
    const std::vector<std::byte> levels = elements_of<std::byte>(tiles);
    copy.write(levels);
    return copy;
  }
  std::vector<float> values(static_cast<std::size_t>(tiles.grid().size()));
  read_floats(tiles, values);
  std::vector<Fixed> fixed(format.precision == Precision::fixed ? values.size() : 0);
  std::transform(values.begin(), values.begin() + std::ssize(fixed), fixed.begin(), to_fixed);
  copy.write(fixed.empty() ? std::as_bytes(std::span(values)) : std::as_bytes(std::span(fixed)));
  return copy;
}

} // namespace gpgpu::storage
