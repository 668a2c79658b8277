#include "support/device.hpp"

#include <rapidcheck.h>

using namespace test;

namespace {

/// Each number picks an operation and its operands among the values so far.
Floats evaluate(const gpgpu::Context &context, const Shape &shape,
                const std::vector<unsigned> &program) {
  std::vector<Array> values{Host::random(shape).on(context),
                            Host::random(shape, 0, 2, 2).on(context),
                            context.image(shape, random_bytes(shape.size())) * 1};
  const Array row = Host::random({shape[1]}).on(context);
  for (const unsigned choice : program) {
    const Array a = values.back();
    const Array b = values[choice / 12 % values.size()];
    const std::vector<std::function<Array()>> operations{
        [&] { return a + b; },
        [&] { return a * b - 0.3F; },
        [&] { return a / b; },
        [&] { return sqrt(a); },
        [&] { return where(a > b, a, 0.7F); },
        [&] { return maximum(a, b); },
        [&] { return a * row; },
        [&] { return transpose(transpose(a) + 1); },
        [&] { return a - max(b, 0); },
        [&] {
          return b + reshape(min(a, 1), {shape[0], 1});
        },
        [&] { return quantize(a, 8); },
        [&] { return gaussian_blur(b, 0.3F, gpgpu::Border(choice / 12 % 4)) + a; }};
    values.push_back(operations[choice % operations.size()]());
  }
  return values.back().to_vector();
}

/// CTest sets the seed and the number of cases in RC_PARAMS.
void check_agreement(const gpgpu::Context &first, const gpgpu::Context &second) {
  const auto property = [&] {
    const Shape shape{*rc::gen::element(1, 3, 5, 63, 130), *rc::gen::element(1, 3, 5, 63, 257)};
    const auto choice = rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, 1200U));
    const auto program = *rc::gen::container<std::vector<unsigned>>(6, choice);
    RC_ASSERT(same_bits(evaluate(first, shape, program), evaluate(second, shape, program)));
  };
  CHECK(rc::check(property));
}

} // namespace

TEST_CASE("random graphs give the same bits fused and unfused") {
  check_agreement(gpu(), open({.fuse = false}));
}

TEST_CASE("random graphs give the same bits tiled and untiled", "[large]") {
  check_agreement(gpu(), open({.max_texture = 64}));
}
