// Waves pass through two slits. The equation is of second order in time, so a step reads two grids.
#include "support/lesson.hpp"

#include <cmath>
#include <numbers>
#include <utility>

using namespace gpgpu;

constexpr int n = 256;
constexpr float speed = 0.5F; // In cells per step. Beyond 1 / sqrt(2), the steps blow up.
constexpr double turn = 2 * std::numbers::pi;

constexpr auto wave = R"(
  float laplacian = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4.0 * u(i, j);
  float f = friction(i, j);
  return (2.0 * u(i, j) - (1.0 - f) * before(i, j) + c * c * laplacian) / (1.0 + f);)";

struct Water {
  Array before;
  Array now;

  void step(const Array &friction) {
    const Inputs inputs{{"u", now}, {"before", before}, {"friction", friction}, {"c", speed}};
    before = std::exchange(now, kernel(wave, {n, n}, inputs, {.border = Border::wrap}));
  }
};

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array x = gpu.zeros({n, n}) + gpu.arange(n);
  const Array y = transpose(x);

  // In open water, a plane wave keeps its shape and travels at `speed`.
  const auto exact = [&](int time) { return sin(turn / n * (3 * x + 4 * y - 5 * speed * time)); };
  Water sea{exact(-1), exact(0)};
  for (int time = 0; time < 80; ++time) {
    sea.step(gpu.zeros({n, n}));
  }
  lesson.check_near("plane wave", sea.now.to_vector(), exact(80).to_vector(), 0.003);

  // Friction makes both the wall and the beaches, which swallow waves before they wrap around.
  const Array wall = (abs(x - 60) < 2) * (abs(abs(y - n / 2) - 20) > 3);
  const Array beach = maximum(maximum(abs(x - n / 2), abs(y - n / 2)) - 108, 0) / 20;
  const Array friction = (1e6 * wall + 0.2 * beach * beach).eval();
  const Array paddle = (x == 24).eval();

  Water tank{gpu.zeros({n, n}), gpu.zeros({n, n})};
  int time = 0;
  lesson.animate("07b_waves.png", 130, [&] {
    for (int step = 0; step < 4; ++step) {
      tank.step(friction);
      tank.now += paddle * 0.1 * std::sin(turn * time++ / 28);
    }
    return resize(heat_map(tank.now, -0.25, 0.25) + wall, {.scale = 2});
  });
}
