#include "support/device.hpp"

#include <cmath>

using namespace test;
using gpgpu::Border;
using gpgpu::glsl;
using gpgpu::kernel;
using gpgpu::loop;
using gpgpu::Traced;

namespace {

/// Its shaders are not kept, since some are wrong on purpose or not strict.
const gpgpu::Context &careless() {
  static const auto *const context = new gpgpu::Context();
  return *context;
}

} // namespace

TEST_CASE("an expression broadcasts and fuses", "[smoke]") {
  const Array a = gpu().array({2, 2}, {1, 2, 3, 4});
  const Array y = glsl("a * a + k * power // any names will do",
                       {{"a", a + 1}, {"k", 2}, {"power", vector_of({0, 10})}}) -
                  1;
  CHECK(passes_for(y) == 1);
  CHECK(y.to_vector() == Floats{3, 28, 15, 44});
}

TEST_CASE("a student's matrix product") {
  const Array a = Host::random({5, 7}).on(gpu());
  const Array b = Host::random({7, 9}).on(gpu());
  const Array written =
      kernel("float s = 0.0;\nLOOP(k, a_shape[1]) s += a(i, k) * b(k, j);\nreturn s;", {5, 9},
             {{"a", a}, {"b", b}});
  const Array traced = gpu().generate({5, 9}, [&](auto y, auto x) {
    return loop(7, 0.0F, [&](auto n, auto total) { return total + a(y, n) * b(n, x); });
  });
  CHECK(error(written, Host::of(matmul(a, b))) < 1e-6);
  CHECK(error(traced, Host::of(matmul(a, b))) < 1e-6);
}

TEST_CASE("a reduction step, with zeros beyond the end") {
  CHECK(kernel("return x(2 * i) + x(2 * i + 1);", {3}, {{"x", vector_of({1, 2, 3, 4, 5})}})
            .to_vector() == Floats{3, 7, 5});
}

TEST_CASE("several outputs, whole pixels, numbers and functions") {
  const Array bodies = gpu().array({1, 2, 3}, {1, 2, 3, 4, 5, 6});
  const auto [moved, sizes] = kernel<2>(
      "vec3 position = p(i, n - j);\nreturn position * dt, twice(max(position.x, total));",
      {1, 2, 3}, {{"p", bodies}, {"n", 1}, {"dt", 0.5F}, {"total", min(bodies) + 1}},
      {.functions = "float twice(float x) { return 2.0 * x; }"});
  CHECK(moved.to_vector() == Floats{2, 2.5F, 3, 0.5F, 1, 1.5F});
  CHECK(sizes.to_vector() == Floats{8, 8, 8, 4, 4, 4});
}

TEST_CASE("row 0 is on top") {
  const Array picture = gpu().image({3, 1}, Bytes{10, 20, 30});
  CHECK(bytes_of(kernel("return p(i - 1, j);", {3, 1}, {{"p", picture}},
                        {.border = Border::edge})) == Bytes{10, 10, 20});
}

TEST_CASE("with a radius, a kernel tiles in every layout and under each border") {
  const Border border = GENERATE(Border::edge, Border::zero, Border::reflect, Border::wrap);
  const Shape shape = GENERATE(Shape{5001}, Shape{130, 257}, Shape{70, 67, 3}, Shape{20, 5, 70});
  CAPTURE(border, shape);
  const Host x = Host::random(shape);
  const Array u = x.on(gpu());
  const gpgpu::KernelOptions options{.radius = 2, .border = border};
  const std::array bodies{"return u(i - 2);", "return u(i - 2, j + 1);",
                          "return u(i - 2, j + 1, k);"};
  CHECK(error(kernel(bodies.at(shape.axes() - 1), shape, {{"u", u}}, options),
              Host::made(shape, [&](Indices at) {
                at[0] = bordered(at[0] - 2, shape[0], border);
                at[1] = shape.axes() > 1 ? bordered(at[1] + 1, shape[1], border) : 0;
                return at[0] < 0 || at[1] < 0 ? 0 : x.at(at);
              })) == 0);
}

TEST_CASE("a read beyond the radius gives NaN, and an input beyond a texture is refused") {
  const Array u = vector_of({1, 2, 3});
  CHECK(same_bits(kernel("return u(0);", {3}, {{"u", u}}, {.radius = 1}).to_vector(),
                  {1, 1, test::nan}));
  const gpgpu::Context small = open({.max_texture = 64});
  CHECK_REFUSED("'wide'", kernel("return wide(0, 0);", {1}, {{"wide", small.full({100, 100}, 0)}}));
}

TEST_CASE("a traced lambda has integers, branches and loops") {
  const Array u = gpu().array({1, 4}, {1, 4, 9, 16});
  CHECK(gpu().generate({1, 4}, [&](auto y, auto x) { return u(y, x + 1) - u(y, x); }).to_vector() ==
        Floats{3, 5, 7, -16});
  CHECK(
      gpu()
          .generate({5},
                    [](auto i) { return where(i % 2 == 0 && i > 0, (i - 7) / 2, sqrt(i * i) / 2); })
          .to_vector() == Floats{0, 0.5F, -2, 1.5F, -1});
  const Array fibonacci = gpu().generate({7}, [](auto i) {
    return loop(i, std::array<Traced, 2>{0, 1}, [](auto, auto pair) {
      return std::array{pair[1], pair[0] + pair[1]};
    })[0];
  });
  CHECK(fibonacci.to_vector() == Floats{0, 1, 1, 2, 3, 5, 8});
  CHECK_REFUSED("another lambda", gpu().generate({2}, [](auto i) {
    return gpu().generate({2}, [&](auto j) { return i + j; })(0);
  }));
  CHECK_REFUSED("a lambda with 2 indices", gpu().generate({2, 2}, [](auto i) { return i; }));
}

TEST_CASE("new numbers in a kernel compile nothing") {
  const auto ramp = [](float slope) {
    return gpu().generate({2}, [&](auto i) { return i * slope; }).to_vector();
  };
  ramp(2);
  const Count before = gpu().counters().compiles;
  CHECK(ramp(3) == Floats{0, 3});
  CHECK(gpu().counters().compiles == before);
}

TEST_CASE("a long loop is right or refused") {
  const auto count_to = [](int n) {
    return gpu()
        .kernel("float s = 0.0; LOOP(m, n) s += sign(s + 1.0); return s;", {5}, {{"n", n}})
        .to_vector();
  };
  CHECK(count_to(60000) == Floats(5, 60000));
  Floats counts;
  const std::string message = error_of([&] { counts = count_to(100000); });
  CHECK((counts == Floats(5, 100000) || message.find("65,535 iterations") != std::string::npos));
}

TEST_CASE("a compile error shows the user's own line") {
  const Array a = careless().array({2}, {1, 2});
  const std::string message = error_of([&] {
    kernel("float s = a(i);\n/* two\nlines */\nreturn s * speed;", {2}, {{"a", a}});
  });
  CHECK_MENTIONS(message, "kernel, line 4: ");
  CHECK_MENTIONS(message, "speed");
  CHECK_MENTIONS(message, "\n  return s * speed;");
  CHECK_REFUSED("glsl, line 1: ", glsl("cube(a)", {{"a", a}}).eval());
  CHECK_REFUSED("expected a number here", glsl("vec2(a, 7.0)", {{"a", a}}).eval());
  CHECK((a + 1).to_vector() == Floats{2, 3});
}

TEST_CASE("wrong names and text that would leave its place are refused") {
  const Array a = careless().array({2}, {1, 2});
  CHECK_REFUSED("unknown name 'b'", glsl("a + b", {{"a", a}}));
  CHECK_REFUSED("'k' is never used", glsl("a /* k */", {{"a", a}, {"k", 1}}));
  CHECK_REFUSED("'k' is never used", kernel("return a(i);", {2}, {{"a", a}, {"k", 1}}));
  CHECK_REFUSED("got 'a; b'", glsl("a", {{"a; b", a}}));
  CHECK_REFUSED("cannot be named 'i'", kernel("return i(0);", {2}, {{"i", a}}));
  CHECK_REFUSED("closes nothing", kernel("return a(i); } void f() {", {2}, {{"a", a}}));
  CHECK_REFUSED("expected 2 value(s), got 1", kernel<2>("return a(i);", {2}, {{"a", a}}));
  CHECK_REFUSED("must return", kernel("a(i);", {2}, {{"a", a}}));
  CHECK_REFUSED("'discard'", kernel("discard; return a(i);", {2}, {{"a", a}}));
}
