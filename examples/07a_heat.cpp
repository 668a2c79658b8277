// Heat spreads from a hot square, and then from a hot cube: du/dt is the Laplacian of u.
#include "support/lesson.hpp"

#include <cmath>

using namespace gpgpu;

constexpr int n = 64;
constexpr int hot_width = 20;
constexpr int steps = 120;
constexpr float dt = 0.125F; // Beyond 1/4 in 2D, or 1/6 in 3D, the steps blow up.

// Each cell moves towards the mean of its neighbours.
constexpr auto step_2d = R"(
  float around = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
  return u(i, j) + dt * (around - 4.0 * u(i, j));)";

constexpr auto step_3d = R"(
  float around = u(i - 1, j, k) + u(i + 1, j, k) + u(i, j - 1, k) + u(i, j + 1, k)
               + u(i, j, k - 1) + u(i, j, k + 1);
  return u(i, j, k) + dt * (around - 6.0 * u(i, j, k));)";

// The exact solution along a rod. That of a square or a cube is the product of one for each axis.
std::vector<float> exact_rod(float time) {
  std::vector<float> u(n);
  for (int cell = 0; cell < n; ++cell) {
    const double x = cell - (n - 1) / 2.0;
    const double spread = std::sqrt(4 * time);
    u[cell] =
        (std::erf((x + hot_width / 2.0) / spread) - std::erf((x - hot_width / 2.0) / spread)) / 2;
  }
  return u;
}

Array square(const Array &rod) { return outer(rod, rod); }
Array cube(const Array &rod) { return reshape(rod, {n, 1, 1}) * square(rod); }

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array start = abs(gpu.arange(n) - (n - 1) / 2.0) < hot_width / 2.0;
  const Array exact = gpu.array({n}, exact_rod(steps * dt));

  Array plate = square(start);
  lesson.animate("07a_heat.png", steps, [&] {
    plate = kernel(step_2d, plate.shape(), {{"u", plate}, {"dt", dt}});
    const Array before_and_now = concatenate({square(start), plate}, 1);
    return resize(heat_map(before_and_now, 0, 1), {.scale = 5, .filter = Filter::nearest});
  });
  lesson.check_near("2D", plate.to_vector(), square(exact).to_vector(), 0.002);

  Array block = cube(start);
  for (int step = 0; step < steps; ++step) {
    block = kernel(step_3d, block.shape(), {{"u", block}, {"dt", dt}});
  }
  lesson.check_near("3D", block.to_vector(), cube(exact).to_vector(), 0.002);
}
