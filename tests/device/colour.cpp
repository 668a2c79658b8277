#include "support/device.hpp"

using namespace test;
using gpgpu::Border;

namespace {

/// Orange at half opacity, and opaque teal.
Array two_pixels() { return gpu().image({1, 2, 4}, Bytes{255, 102, 0, 128, 0, 102, 102, 255}); }

} // namespace

TEST_CASE("colour operations keep alpha") {
  const Array x = two_pixels();
  CHECK(bytes_of(gray(x)) == Bytes{136, 128, 72, 255});
  CHECK(bytes_of(invert(x)) == Bytes{0, 153, 255, 128, 255, 153, 153, 255});
  CHECK(bytes_of(saturation(x, 0)) == Bytes{136, 136, 136, 128, 72, 72, 72, 255});
  CHECK(bytes_of(to_hsv(x)) == Bytes{17, 255, 255, 128, 128, 255, 102, 255});
  CHECK(bytes_of(from_hsv(to_hsv(x))) == bytes_of(x));
  CHECK(bytes_of(to_linear(x)) == Bytes{255, 34, 0, 128, 0, 34, 34, 255});
  CHECK(bytes_of(color_matrix(x, gpu().array({3, 4}, {0, 0, 1, 0, 0, 0, 0, 0.2F, 1, 0, 0, 0}))) ==
        Bytes{0, 51, 255, 128, 102, 51, 0, 255});
  CHECK(bytes_of(equalize(x)) == Bytes{255, 191, 0, 128, 0, 191, 191, 255});
}

TEST_CASE("colour steps fuse into the pass beside them") {
  const Array x = noise({8, 8, 3});
  CHECK(passes_for(threshold(gray(invert(saturation(x, 2))), 0.5F)) == 1);
  CHECK(passes_for(gamma(levels(box_blur(x, 1), 0.1F, 0.9F), 2)) == 1);
}

TEST_CASE("tables are interpolated") {
  // Swaps red and blue, and leaves green.
  const Host cube = Host::made({9, 3, 3}, [](Indices at) {
    return static_cast<double>(std::array{at[0] / 3, at[0] % 3, at[1]}.at(at[2])) / 2;
  });
  CHECK(bytes_of(lut(two_pixels(), cube.on(gpu()))) == Bytes{0, 102, 255, 128, 102, 102, 0, 255});
  CHECK(bytes_of(lut(two_pixels(), gpu().array({2, 3}, {1, 0, 0, 0, 0.5, 1}))) ==
        Bytes{0, 51, 0, 128, 255, 51, 102, 255});
}

TEST_CASE("otsu gives the level that threshold parts at") {
  const Array x = gpu().image({1, 6}, Bytes{10, 12, 13, 200, 201, 250});
  CHECK(otsu(x).item() * 255 == Approx(13));
  CHECK(threshold(x, otsu(x)).to_vector() == Floats{0, 0, 0, 1, 1, 1});
  const Array numbers = gpu().array({1, 4}, {-7, 0.3F, 90, 100});
  CHECK(threshold(numbers, otsu(numbers)).to_vector() == Floats{0, 0, 1, 1});
}

TEST_CASE("composite puts one picture over another") {
  CHECK(bytes_of(composite(two_pixels(), vector_of({0, 0, 1}))) ==
        Bytes{128, 51, 127, 0, 102, 102});
  CHECK(bytes_of(composite(two_pixels(), gpu().image({1, 2, 2}, Bytes{255, 0, 9, 9}))) ==
        bytes_of(two_pixels()));
}

TEST_CASE("quarter turns, crops and fits") {
  const Array x = gpu().array({2, 3}, {1, 2, 3, 4, 5, 6});
  CHECK(rotate(x, 90).to_vector() == Floats{3, 6, 2, 5, 1, 4});
  CHECK(rotate(x, -90).to_vector() == Floats{4, 1, 5, 2, 6, 3});
  CHECK(error(rotate(x, 90.0001), Host::of(rotate(x, 90))) < 1e-5);
  CHECK(crop(x, 1, 0, 2, 1).to_vector() == Floats{2, 3});
  CHECK_REFUSED("within 3 x 2", crop(x, 2, 0, 2, 1));
  CHECK(fit(noise({8, 16}), 100, 4).shape() == Shape{4, 8});
  CHECK(fit(x, 100, 100).shape() == x.shape());
}

TEST_CASE("a warp interpolates across tiles and borders") {
  const Border border = GENERATE(Border::edge, Border::zero, Border::reflect, Border::wrap);
  CAPTURE(border);
  const Array x = noise({70, 67, 3});
  const Host source = Host::of(x);
  const Host expected = Host::made(x.shape(), [&](Indices at) {
    double total = 0;
    for (const Count tap : {0, 1, 2, 3}) {
      const Indices from{bordered(at[1] - 6 + tap / 2, 70, border),
                         bordered(at[0] + 2 + tap % 2, 67, border), at[2]};
      total += std::min(from[0], from[1]) < 0 ? 0 : source.at(from) / 4;
    }
    return total;
  });
  CHECK(levels_off(warp(x, gpu().array({2, 3}, {0, 1, 5.5, 1, 0, -2.5}), {.border = border}),
                   expected) < 0.02);
}
