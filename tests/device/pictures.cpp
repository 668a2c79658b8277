#include "support/device.hpp"
#include "support/filters.hpp"

#include <cmath>

using namespace test;
using gpgpu::Alpha;
using gpgpu::Border;
using gpgpu::Filter;

TEST_CASE("a blur agrees with the reference under each border") {
  const Border border = GENERATE(Border::edge, Border::zero, Border::reflect, Border::wrap);
  const Shape shape = GENERATE(Shape{1, 1}, Shape{3, 5}, Shape{67, 70}, Shape{5, 63, 3});
  CAPTURE(border, shape);
  const Host x = Host::random(shape);
  CHECK(error(gaussian_blur(x.on(gpu()), 1, border), blurred(x, 1, border)) < 1e-6);
}

TEST_CASE("an 8-bit blur loses nothing between its passes") {
  const Shape shape = GENERATE(Shape{63, 257}, Shape{65, 67, 4});
  const Array x = noise(shape);
  CHECK(levels_off(quantize(gaussian_blur(x, 1), 8), blurred(Host::of(x), 1, Border::edge)) < 0.51);
}

TEST_CASE("a large blur, drawn as interior and borders in several targets", "[large]") {
  const Array x = noise({301, 403, 3});
  const Array y = quantize(gaussian_blur(x, 1.5F, Border::reflect), 8);
  CHECK(passes_for(y) == 2);
  CHECK(levels_off(y, blurred(Host::of(x), 1.5, Border::reflect)) < 0.51);
}

TEST_CASE("a blur wider than one pass, and than the picture") {
  const Border border = GENERATE(Border::zero, Border::reflect, Border::wrap);
  const float sigma = GENERATE(11.0F, 50.0F);
  CAPTURE(border, sigma);
  const Host x = Host::random({14, 17, 2}, 0, 1);
  CHECK(error(gaussian_blur(x.on(gpu()), sigma, border), blurred(x, sigma, border)) < 1e-6);
}

TEST_CASE("each filter resizes like the reference") {
  const Filter filter = GENERATE(Filter::lanczos, Filter::cubic, Filter::bilinear, Filter::area);
  const Shape size = GENERATE(Shape{33, 35}, Shape{50, 101});
  CAPTURE(filter, size);
  const Array x = noise({66, 70, 3});
  CHECK(levels_off(resize(x, {.width = size[1], .height = size[0], .filter = filter}),
                   resized(Host::of(x), size[0], size[1], filter)) < 0.02);
}

TEST_CASE("matrices resize too, by any factor") {
  const Shape size = GENERATE(Shape{1, 1}, Shape{5, 3}, Shape{7, 100}, Shape{9, 300});
  CAPTURE(size);
  const Host x = Host::random({5, 257}, 0, 1);
  CHECK(
      error(resize(x.on(gpu()), {.width = size[1], .height = size[0], .filter = Filter::bilinear}),
            resized(x, size[0], size[1], Filter::bilinear)) < 2e-6);
}

TEST_CASE("nearest takes the pixel under each centre") {
  const Array x = gpu().array({1, 4}, {1, 2, test::nan, 4});
  CHECK(same_bits(resize(x, {.width = 2, .filter = Filter::nearest}).to_vector(), {2, 4}));
  CHECK(same_bits(resize(x, {.width = 6, .height = 1, .filter = Filter::nearest}).to_vector(),
                  {1, 2, 2, test::nan, 4, 4}));
}

TEST_CASE("one side keeps the proportions") {
  const Array x = gpu().full({30, 40, 3}, 0);
  CHECK(resize(x, {.width = 10}).shape() == Shape{8, 10, 3});
  CHECK(resize(x, {.height = 60}).shape() == Shape{60, 80, 3});
  CHECK(resize(x, {.scale = 0.001}).shape() == Shape{1, 1, 3});
  CHECK_REFUSED("either a scale", resize(x, {.width = 5, .scale = 2}));
  CHECK_REFUSED("at most 2000000000 elements", resize(x, {.scale = 1e9}));
  CHECK_REFUSED("got shape (5,)", gaussian_blur(gpu().full({5}, 0), 1));
  CHECK_REFUSED("got nan", gaussian_blur(x, test::nan));
}

TEST_CASE("invisible colour does not bleed", "[smoke][any]") {
  const Array x = gpu().image({1, 2, 4}, Bytes{255, 255, 255, 255, 0, 255, 0, 0});
  const Bytes pixel = bytes_of(resize(x, {.width = 1}));
  CHECK(Bytes(pixel.begin(), pixel.end() - 1) == Bytes{255, 255, 255});
  CHECK(std::abs(pixel[3] - 128) <= 1);
  CHECK(bytes_of(gaussian_blur(gpu().image({1, 2, 2}, Bytes{200, 255, 0, 0}), 1))[2] == 200);
}

TEST_CASE("alpha is not a colour") {
  const Array rgba = gpu().image({1, 2, 4}, Bytes{10, 20, 30, 40, 50, 60, 70, 80});
  const Array grey = gpu().image({1, 2, 2}, Bytes{1, 99, 2, 98});
  CHECK(bytes_of(rgba * 2) == Bytes{20, 40, 60, 40, 100, 120, 140, 80});
  CHECK(bytes_of(rgba * vector_of({1, 0, 2})) == Bytes{10, 0, 60, 40, 50, 0, 140, 80});
  CHECK(bytes_of(grey + rgba) == Bytes{11, 21, 31, 99, 52, 62, 72, 98});
  CHECK(bytes_of(1 - grey) == Bytes{254, 99, 253, 98});
  CHECK(bytes_of(quantize(rgba, 1)) == Bytes{0, 0, 0, 40, 0, 0, 0, 80});
  CHECK(bytes_of(max(rgba, 2)) == Bytes{30, 70});
  CHECK(bytes_of(max(grey, 2)) == Bytes{1, 2});
  CHECK(std::lround(sum(rgba).item() * 255) == 240);
  CHECK(sum(rgba, 0).shape() == Shape{2, 3});
  CHECK(bytes_of(slice(rgba, {gpgpu::Slice{}, gpgpu::Slice{}, 3})) == Bytes{40, 80});
  CHECK(slice(rgba, {gpgpu::Slice{}, gpgpu::Slice{}, gpgpu::Slice{.step = -1}}).picture()->alpha ==
        Alpha::none);
  CHECK(bytes_of(as_numbers(rgba) * 2)[3] == 80);
}

TEST_CASE("a grey picture applies to each channel of a colour one") {
  const Shape shape = GENERATE(Shape{3, 3, 3}, Shape{63, 67, 3});
  const Array colour = noise(shape);
  const Array grey = noise({shape[0], shape[1]});
  const Host a = Host::of(colour);
  const Host b = Host::of(grey);
  const Array product = colour * grey;
  CHECK(passes_for(product) == 1);
  CHECK(error(product, Host::made(shape, [&](Indices at) {
                return a.at(at) * b.at({at[0], at[1], 0});
              })) < 1e-7);
  CHECK(error(transpose(colour), Host::made({shape[1], shape[0], 3}, [&](Indices at) {
                return a.at({at[1], at[0], at[2]});
              })) == 0);
}

TEST_CASE("quantize clips, rounds and takes NaN to 0") {
  const Array x = vector_of({-1, 0.2F, 0.6F, 7, test::nan});
  CHECK(quantize(x, 1).to_vector() == Floats{0, 0, 1, 1, 0});
  CHECK(bytes_of(quantize(x, 8)) == Bytes{0, 51, 153, 255, 0});
  CHECK_REFUSED("1 to 16 bits, got 0", quantize(x, 0));
}

TEST_CASE("levels are not mixed with pictures by accident") {
  const Array levels = as_levels(gpu().array({1, 2}, {0, 255}), 8);
  const Array picture = gpu().image({1, 2}, Bytes{9, 9});
  CHECK_REFUSED("as_picture(x) or as_numbers(x)", picture * levels);
  CHECK(bytes_of(picture * as_picture(levels)) == Bytes{0, 9});
  CHECK(bytes_of(picture * (levels > 0)) == Bytes{0, 9});
  CHECK((picture + gpu().image({1, 2}, std::vector<std::uint16_t>(2))).picture()->depth == 16);
}
