#include "support/device.hpp"
#include "support/filters.hpp"

#include <cmath>
#include <cstdlib>
#include <map>

using namespace test;
using gpgpu::Border;
using gpgpu::Filter;

namespace {

/// How far a result that is rounded to 8 bits may be from the reference.
double allowed_levels() { return gpu().info().float_work ? 0.53 : 2; }

double rounded_off(const Array &actual, Host expected) {
  for (double &value : expected.values) {
    value = std::clamp(value, 0.0, 1.0);
  }
  return levels_off(quantize(actual, 8), expected);
}

} // namespace

TEST_CASE("the driver is found to be what the test has made it", "[smoke]") {
  const gpgpu::DeviceInfo device = gpu().info();
  const char *expected = std::getenv("GPGPU_TEST_FINDS"); // NOLINT(concurrency-mt-unsafe)
  CHECK_MENTIONS(device.name + ", " + device.dialect +
                     (device.float_textures ? ", floats" : ", bytes"),
                 expected != nullptr ? expected : "GLSL");
  CHECK(device.precision_bits == 24);
}

TEST_CASE("every device blurs 8-bit pictures", "[any]") {
  const Border border = GENERATE(Border::edge, Border::zero, Border::reflect, Border::wrap);
  const Shape shape = GENERATE(Shape{5, 3}, Shape{21, 30, 3});
  CAPTURE(border, shape);
  const Array x = noise(shape);
  CHECK(rounded_off(gaussian_blur(x, 0.6F, border), blurred(Host::of(x), 0.6F, border)) <
        allowed_levels());
}

TEST_CASE("a split blur loses nothing between its passes, nor at the seams of tiles", "[any]") {
  const Shape shape = GENERATE(Shape{9, 2100, 3}, Shape{600, 5});
  // Noise would blur to grey; this has bright and dark stretches.
  const Array x =
      quantize(resize(noise(shape.axes() == 3 ? Shape{3, 70, 3} : Shape{20, 5}),
                      {.width = shape[1], .height = shape[0], .filter = Filter::nearest}),
               8);
  CHECK(rounded_off(gaussian_blur(x, 8), blurred(Host::of(x), 8, Border::edge)) < allowed_levels());
}

TEST_CASE("every device resizes 8-bit pictures", "[any][smoke]") {
  const Filter filter = GENERATE(Filter::lanczos, Filter::area);
  const Shape size = GENERATE(Shape{10, 300}, Shape{31, 419});
  CAPTURE(filter, size);
  const Array x = noise({20, 600, 3});
  CHECK(rounded_off(resize(x, {.width = size[1], .height = size[0], .filter = filter}),
                    resized(Host::of(x), size[0], size[1], filter)) < allowed_levels());
}

TEST_CASE("every device does arithmetic on 8-bit pictures", "[any]") {
  const Array x = noise({7, 300, 3});
  const Array grey = noise({7, 300});
  const Host a = Host::of(x);
  const Host g = Host::of(grey);
  const auto check = [&](const Array &actual,
                         const std::function<double(double, Indices)> &expected) {
    CHECK(rounded_off(actual, Host::made(a.shape, [&](Indices at) {
                        return expected(a.at(at), at);
                      })) < allowed_levels());
  };
  check((x - 0.5F) * 3 + 0.4F, [](double v, Indices) { return (v - 0.5) * 3 + 0.4; });
  check(pow(x - 0.5F, 2), [](double v, Indices) { return (v - 0.5) * (v - 0.5); });
  check(where((x >= 0.2F) * (x < 0.8F), x, 0),
        [](double v, Indices) { return v >= 0.2F && v < 0.8F ? v : 0; });
  check(x * transpose(transpose(1 - grey)), [&](double v, Indices at) {
    return v * (1 - g.at({at[0], at[1], 0}));
  });
  check(pow(x, 0.45F), [](double v, Indices) { return std::pow(v, 0.45); });
  check(x * vector_of({1.2F, 1, 0.7F}), [](double v, Indices at) {
    return v * std::array{1.2, 1.0, 0.7}.at(at[2]);
  });
  check(where(grey > 0.5F, x, 1 - x), [&](double v, Indices at) {
    return g.at({at[0], at[1], 0}) > 0.5 ? v : 1 - v;
  });
}

TEST_CASE("float work is right, or refused with the operation and the reason", "[any]") {
  const Array a = gpu().array({2, 2}, {2049, 70000, -0.5F, 1});
  const Array p = gpu().image({1, 2}, Bytes{100, 101});
  const Array deep = gpu().image({1, 5}, std::vector<std::uint16_t>(5, 65535));
  using Case = std::pair<std::function<Array()>, Floats>;
  const std::map<std::string, Case> cases{
      {"add", {[&] { return a + 1; }, {2050, 70001, 0.5F, 2}}},
      {"sum", {[&] { return sum(a, 0); }, {2048.5F, 70001}}},
      {"matmul",
       {[&] {
          return matmul(a, gpu().array({2, 2}, {0, 1, 1, 0}));
        },
        {70000, 2049, 1, -0.5F}}},
      {"transpose", {[&] { return transpose(a); }, {2049, -0.5F, 70000, 1}}},
      {"resize", {[&] { return resize(deep, {.width = 1, .filter = Filter::nearest}); }, {1}}},
      {"kernel",
       {[&] {
          return gpgpu::kernel("return a(i, 1);", {2}, {{"a", a}});
        },
        {70000, 1}}},
      {"round", {[&] { return round(p + 0.107F); }, {0, 1}}}};
  CHECK(a.to_vector() == Floats{2049, 70000, -0.5F, 1});
  for (const auto &[name, each] : cases) {
    if (gpu().info().float_work) {
      CHECK(each.first().to_vector() == each.second);
    } else {
      const std::string message = error_of([work = each.first] { work().eval(); });
      CHECK_MENTIONS(message, ", and the device's ");
      CHECK(message.starts_with(name));
    }
  }
}

TEST_CASE("picture work that would magnify the error of 16-bit arithmetic is refused") {
  const gpgpu::Context mali = open({.profile = "mali400"});
  const Array x = noise({4, 4}, mali);
  CHECK_REFUSED("multiply: the result may be more than 2 levels off",
                bytes_of((x - gaussian_blur(x, 0.3F)) * 20));
  CHECK_REFUSED("greater: the result may be", bytes_of(gaussian_blur(x, 0.3F) > 0.5F));
  CHECK_REFUSED("beyond -2 to 2", (x * 3).eval());
}

TEST_CASE("refused work moves to the software renderer, and picture work stays") {
  std::vector<std::string> notices;
  const gpgpu::Context mali =
      open({.profile = "mali400", .fallback = true, .on_notice = [&](std::string_view notice) {
              notices.emplace_back(notice);
            }});
  const Array x = mali.image({1, 3}, Bytes{0, 51, 255});
  const Array inverted = (1 - x).eval();
  CHECK(notices.empty());
  CHECK((mali.array({3}, {2049, 70000, -0.5F}) * 2).to_vector() == Floats{4098, 140000, -1});
  CHECK(std::abs(sum(inverted).item() - 1.8) < 1e-6);
  CHECK(round(x * 255).to_vector() == Floats{0, 51, 255});
  CHECK(gpgpu::kernel("return p(0, 2 - i);", {3}, {{"p", x}}).to_vector()[0] == 1);
  const Count moved = mali.counters().passes_in_software;
  CHECK(bytes_of(1 - x) == Bytes{255, 204, 0});
  CHECK(mali.counters().passes_in_software == moved);
  CHECK(moved >= 4);
  CHECK(notices.size() == 1);
}

TEST_CASE("a kernel beyond a profile's limits is an error there") {
  const gpgpu::Context pi = open({.profile = "pi3"});
  std::string body = "return 0.0";
  for (int term = 0; term < 100; ++term) {
    body += " + u(i + " + std::to_string(term) + ")";
  }
  CHECK_REFUSED("100 fetches", gpgpu::kernel(body + ";", {3}, {{"u", pi.full({3}, 1)}}));
}

TEST_CASE("a filtered picture with alpha looks right on every device", "[any]") {
  const Shape shape{9, 40, 4};
  const Array x = gpu().image(shape, random_bytes(shape.size()));
  const auto as_shown = [](const Host &picture) {
    return Host::made(picture.shape, [&](Indices at) {
      return picture.at(at) * (at[2] < 3 ? picture.at({at[0], at[1], 3}) : 1);
    });
  };
  const Host actual = as_shown(Host::of(quantize(gaussian_blur(x, 0.6F), 8)));
  CHECK(levels_off(actual.on(gpu()), blurred(as_shown(Host::of(x)), 0.6F, Border::edge)) <
        std::max(allowed_levels(), 1.0));
}
