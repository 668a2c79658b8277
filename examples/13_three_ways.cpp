// One stencil, written three ways. Only the first says in which order the elements are computed.
#include "support/lesson.hpp"

using namespace gpgpu;
constexpr int n = 96;
constexpr float rate = 0.2F;

// A serial loop. Beyond the edges, u is 0.
std::vector<float> serial(const std::vector<float> &before) {
  const auto u = [&](int i, int j) {
    return i < 0 || i >= n || j < 0 || j >= n ? 0 : before[i * n + j];
  };
  std::vector<float> after(before.size());
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      after[i * n + j] =
          u(i, j) + rate * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j));
    }
  }
  return after;
}

// A C++ lambda. It is called once, with indices that record what is done to them.
Array traced(const Context &gpu, const Array &u) {
  return gpu.generate(u.shape(), [&](auto i, auto j) {
    return u(i, j) + rate * (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j));
  });
}

// GLSL, which the driver compiles while the program runs.
Array in_glsl(const Array &u) {
  return kernel(R"(
    float around = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
    return u(i, j) + rate * (around - 4.0 * u(i, j));)",
                u.shape(), {{"u", u}, {"rate", rate}});
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array start = (gpu.uniform({n, n}) < 0.01F).eval(); // Hot spots on a cold plate.
  std::vector<float> a = start.to_vector();
  Array b = start;
  Array c = start;
  for (int step = 0; step < 20; ++step) {
    a = serial(a);
    b = traced(gpu, b);
    c = in_glsl(c);
  }
  lesson.check_near("the lambda against the loop", b.to_vector(), a, 1e-6);
  lesson.check_near("GLSL against the loop", c.to_vector(), a, 1e-6);

  const Array all = concatenate({start, gpu.array({n, n}, a), b, c}, 1);
  show("13_three_ways.png",
       resize(heat_map(all, 0, 0.04F), {.scale = 2, .filter = Filter::nearest}));
}
