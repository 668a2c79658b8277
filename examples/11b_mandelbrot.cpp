// Deep in the Mandelbrot set, neighbouring pixels are the same float. Two floats tell them apart.
#include "support/lesson.hpp"

#include <complex>

using namespace gpgpu;

constexpr int n = 384;
constexpr int limit = 1000;
constexpr std::complex<double> centre{-0.77568377, 0.13646737};
constexpr float pixel = 0x1p-28F;

// A vec2 stands for the sum of its parts: a float, and what rounding took from it. On paper those
// errors are 0, and the compiler would drop them, but it cannot do algebra through `keep`.
constexpr auto two_floats = R"(
  float keep(float x) { return min(x, 1e30); }
  vec2 exact_sum(float a, float b) {
    float sum = keep(a + b), from_b = keep(sum - a);
    return vec2(sum, keep(a - keep(sum - from_b)) + keep(b - from_b));
  }
  vec2 halves(float a) {  // Of 12 bits each, so that their products are exact.
    float big = keep(a * 4097.0), high = keep(big - keep(big - a));
    return vec2(high, keep(a - high));
  }
  vec2 add(vec2 a, vec2 b) {
    vec2 sum = exact_sum(a.x, b.x);
    return exact_sum(sum.x, keep(sum.y + a.y + b.y));
  }
  vec2 times(vec2 a, vec2 b) {
    vec2 p = halves(a.x), q = halves(b.x);
    float product = keep(a.x * b.x);
    float error = keep(keep(p.x * q.x - product) + p.x * q.y) + p.y * q.x;
    return exact_sum(product, keep(keep(error) + p.y * q.y + a.x * b.y + a.y * b.x));
  })";

constexpr auto one_float = R"(
  vec2 add(vec2 a, vec2 b) { return vec2(a.x + b.x, 0.0); }
  vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x, 0.0); })";

constexpr auto escape = R"(
  vec2 cx = add(vec2(re, re_rest), vec2(float(j - shape[1] / 2) * pixel, 0.0));
  vec2 cy = add(vec2(im, im_rest), vec2(float(shape[0] / 2 - i) * pixel, 0.0));
  vec2 x = vec2(0.0), y = vec2(0.0);
  LOOP(count, limit) {
    if (x.x * x.x + y.x * y.x > 4.0) return float(count);
    vec2 next_x = add(add(times(x, x), -times(y, y)), cx);
    y = add(2.0 * times(x, y), cy);
    x = next_x;
  }
  return float(limit);)";

std::vector<float> escape_in_doubles() {
  std::vector<float> counts(n * n);
  for (int at = 0; at < n * n; ++at) {
    const int right = at % n - n / 2;
    const int up = n / 2 - at / n;
    const std::complex<double> c = centre + std::complex<double>(right * pixel, up * pixel);
    for (std::complex<double> z; counts[at] < limit && std::norm(z) <= 4; z = z * z + c) {
      ++counts[at];
    }
  }
  return counts;
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  constexpr float re = centre.real();
  constexpr float im = centre.imag();
  const Inputs inputs{{"re", re},       {"re_rest", centre.real() - re},
                      {"im", im},       {"im_rest", centre.imag() - im},
                      {"pixel", pixel}, {"limit", limit}};
  const Array coarse = gpu.kernel(escape, {n, n}, inputs, {.functions = one_float});
  const Array fine = gpu.kernel(escape, {n, n}, inputs, {.functions = two_floats});

  // On the very edge of the set, any rounding changes the count, so a few pixels always differ.
  const Array exact = gpu.array({n, n}, escape_in_doubles());
  lesson.check_near("share of pixels right with two floats", mean(fine == exact).item(), 1, 0.01);
  lesson.check("one float gets most pixels wrong", mean(coarse == exact).item() < 0.5);

  const Array both = concatenate({coarse, fine}, 1);
  show("11b_mandelbrot.png", heat_map(both, min(both), 1.5 * mean(both)));
}
