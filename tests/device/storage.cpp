#include "support/device.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <random>

using namespace test;

TEST_CASE("arrays of every layout come back as they went", "[smoke]") {
  const Shape shape = GENERATE(Shape{}, Shape{1}, Shape{5}, Shape{1025}, Shape{5000}, Shape{1, 1},
                               Shape{3, 5}, Shape{63, 257}, Shape{257, 3}, Shape{5, 7, 1},
                               Shape{5, 63, 2}, Shape{63, 65, 3}, Shape{3, 5, 4}, Shape{5, 63, 7});
  CAPTURE(shape);
  const Host x = Host::random(shape);
  CHECK(error(x.on(gpu()), x) == 0);
  CHECK(error(x.on(gpu()) * 1, x) == 0);
}

TEST_CASE("every kind of normal float survives two passes") {
  Floats values{0.0F, -0.0F, inf, -inf, test::nan, 2049, 70000, -0.5F};
  std::mt19937 bits(1);
  for (std::uint32_t exponent = 1; exponent < 255; ++exponent) {
    for (const std::uint32_t fraction :
         {0U, 1U, 0x7FFFFFU, 0x7FFFFEU, 0x400000U, static_cast<std::uint32_t>(bits() >> 9)}) {
      values.push_back(std::bit_cast<float>(exponent << 23 | fraction));
      values.push_back(-values.back());
    }
  }
  CHECK(same_bits(((vector_of(values) * 1).eval() * 1).to_vector(), values));
}

TEST_CASE("rows of pictures need no alignment", "[smoke][any]") {
  const Count width = GENERATE(1, 2, 3, 5, 67);
  const Count channels = GENERATE(1, 2, 3, 4);
  CAPTURE(width, channels);
  const Bytes levels = random_bytes(3 * width * channels);
  const Array picture =
      gpu().image(channels == 1 ? Shape{3, width} : Shape{3, width, channels}, levels);
  CHECK(bytes_of(picture) == levels);
  CHECK(bytes_of(picture * 1) == levels);
}

TEST_CASE("a level is the same float on the host and on the device") {
  const Array picture = noise({16, 64});
  CHECK(same_bits(picture.to_vector(), (picture * 1).to_vector()));
}

TEST_CASE("all 16-bit levels are kept") {
  std::vector<std::uint16_t> levels(65536);
  std::iota(levels.begin(), levels.end(), 0);
  std::vector<std::uint16_t> back(levels.size());
  (gpu().image({256, 256}, levels) * 1).read(std::span(back));
  CHECK(back == levels);
}

TEST_CASE("one side may pass the texture limit", "[any]") {
  const Bytes levels = random_bytes(80000);
  Bytes inverted;
  for (const std::uint8_t level : levels) {
    inverted.push_back(255 - level);
  }
  CHECK(bytes_of(1 - gpu().image({40000, 2}, levels)) == inverted);
  CHECK(bytes_of(1 - gpu().image({2, 40000}, levels)) == inverted);
}

TEST_CASE("tiles wait on the host when memory is short") {
  constexpr Count memory = 1 << 20;
  const gpgpu::Context small = open({.memory = memory});
  const Host x = Host::random({600, 700});
  const Array a = x.on(small);
  const Array result = (a + transpose(transpose(a * 2))).eval();
  CHECK(small.counters().texture_bytes <= memory);
  CHECK(error(result, Host::made(x.shape, [&](Indices at) { return 3 * x.at(at); })) < 1e-7);
}

TEST_CASE("counters tell what was moved") {
  const gpgpu::Context fresh = open();
  const Array x = Host::random({8, 16}).on(fresh);
  CHECK(fresh.counters().bytes_uploaded == 512);
  CHECK(fresh.counters().live_textures == 1);
  const Array y = x + 1;
  CHECK(fresh.counters().passes == 0);
  CHECK(y.to_vector().size() == 128);
  CHECK(fresh.counters().passes == 1);
  CHECK(fresh.counters().bytes_read == 512);
}

TEST_CASE("wrong sizes are refused") {
  CHECK_REFUSED("expected 6 values for shape (2, 3), got 2", gpu().array({2, 3}, {1, 2}));
  Floats two(2);
  CHECK_REFUSED("the 3 values of shape (3,), got 2", vector_of({1, 2, 3}).read(std::span(two)));
  CHECK_REFUSED("got shape (2,)", vector_of({1, 2}).item());
  CHECK_REFUSED("1 to 4 channels", gpu().image({1, 1, 5}, Bytes(5)));
  CHECK_REFUSED("before anything was assigned", Array() + 1);
}
