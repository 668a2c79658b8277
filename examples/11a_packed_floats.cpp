// Some GPUs compute in floats but can store only bytes. A float fits the four bytes of one pixel.
#include "support/lesson.hpp"

#include <bit>
#include <cmath>

using namespace gpgpu;

// IEEE 754 has 1 bit of sign, 8 of exponent and 23 of fraction. Old shaders have no bit operations,
// but scaling by a power of two is a shift, `floor` and `mod` are masks, and all three are exact.
constexpr auto pack = R"(
  float size = abs(x(i, j));
  if (size == 0.0) return vec4(0.0);
  float power = floor(log2(size));  // Perhaps one off: log2 is not exact.
  if (size < exp2(power)) power -= 1.0;
  if (size >= exp2(power + 1.0)) power += 1.0;
  float fraction = (size * exp2(-power) - 1.0) * 8388608.0;
  float exponent = power + 127.0;
  return vec4((x(i, j) < 0.0 ? 128.0 : 0.0) + floor(exponent / 2.0),
              mod(exponent, 2.0) * 128.0 + floor(fraction / 65536.0),
              mod(floor(fraction / 256.0), 256.0),
              mod(fraction, 256.0)) / 255.0;)";

constexpr auto unpack = R"(
  vec4 b = floor(pixels(i, j) * 255.0 + 0.5);
  float exponent = mod(b.r, 128.0) * 2.0 + floor(b.g / 128.0);
  if (exponent == 0.0) return 0.0;
  float fraction = mod(b.g, 128.0) * 65536.0 + b.b * 256.0 + b.a;
  return (b.r < 128.0 ? 1.0 : -1.0) * (1.0 + fraction / 8388608.0) * exp2(exponent - 127.0);)";

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const auto packed = [](const Array &x) {
    const Array bytes = kernel(pack, {x.shape()[0], x.shape()[1], 4}, {{"x", x}});
    return quantize(as_picture(bytes, {.alpha = Alpha::none}), 8); // An RGBA8 texture.
  };

  // Both signs, sizes from 1e-30 to 1e30, and the awkward ones: 0 and both sides of powers of two.
  const Array random = gpu.normal({255, 256}, 1) * pow(10, 60 * gpu.uniform({255, 256}, 2) - 30);
  std::vector<float> values = random.to_vector();
  for (int power = -64; power < 64; ++power) {
    values.push_back(std::ldexp(1.0F, power));
    values.push_back(std::nextafter(values.back(), 0.0F));
  }
  values.front() = 0;
  const Array pixels = packed(gpu.array({256, 256}, values));

  std::vector<std::uint8_t> bytes(pixels.size());
  pixels.read(bytes);
  std::vector<std::uint8_t> in_memory;
  for (const float value : values) {
    for (const int shift : {24, 16, 8, 0}) {
      in_memory.push_back(std::bit_cast<std::uint32_t>(value) >> shift);
    }
  }
  lesson.check("the pixels hold the CPU's own bytes", bytes == in_memory);
  lesson.check("unpacking restores every float",
               kernel(unpack, {256, 256}, {{"pixels", pixels}}).to_vector() == values);

  // A smooth hill in a hollow, and then each of its four bytes.
  const Array across = (gpu.arange(160) - 79.5) / 50;
  const Array hill = 3 * outer(exp(-across * across), exp(-across * across)) - 0.5;
  std::vector<Array> panels{(hill + 0.5) / 3};
  for (int byte = 0; byte < 4; ++byte) {
    panels.push_back(slice(as_numbers(packed(hill)), {Slice{}, Slice{}, byte}));
  }
  show("11a_packed_floats.png", concatenate(panels, 1));
}
