// A jet curls into vortices. The flow carries itself along, and pressure keeps it from piling up.
#include "support/lesson.hpp"

#include <numbers>

using namespace gpgpu;

constexpr int n = 192;
constexpr double turn = 2 * std::numbers::pi;

// Central differences. The grid wraps around.
Array d_dx(const Array &f) { return (roll(f, -1, 1) - roll(f, 1, 1)) / 2; }
Array d_dy(const Array &f) { return (roll(f, -1, 0) - roll(f, 1, 0)) / 2; }

struct Fluid {
  Array x, y; // Where each cell is.
  Array u, v; // The velocity there, in cells per step.

  // A fragment cannot send its value downstream, so it looks upstream for what arrives.
  [[nodiscard]] Array carry(const Array &f) const {
    return remap(f, x - u, y - v, {.border = Border::wrap});
  }

  // Solves Laplacian(p) = divergence. For each frequency, that is one division.
  [[nodiscard]] Array pressure(const Array &divergence) const {
    const Array laplacian = -pow(sin(turn / n * x), 2) - pow(sin(turn / n * y), 2);
    return real(ifft2(fft2(divergence) / minimum(laplacian, -1e-4)));
  }

  Array step() {
    const Array carried_u = carry(u);
    const Array carried_v = carry(v);
    Array p = pressure(d_dx(carried_u) + d_dy(carried_v));
    u = (carried_u - d_dx(p)).eval();
    v = (carried_v - d_dy(p)).eval();
    return p;
  }
};

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array x = (gpu.zeros({n, n}) + gpu.arange(n)).eval();
  const Array y = transpose(x).eval();
  const Array a = turn / n * x;
  const Array b = turn / n * y;

  // The pressure in Taylor and Green's vortices is known exactly.
  Fluid vortices{x, y, sin(a) * cos(b), -cos(a) * sin(b)};
  lesson.check_near("pressure", vortices.step().to_vector(),
                    ((cos(2 * a) + cos(2 * b)) / 4).to_vector(), 0.005);

  Array dye = (1 + tanh((n / 4.0 - abs(y - n / 2)) / 2)) / 2;
  Fluid jet{x, y, 4 * dye - 2, 0.2 * sin(2 * a)};
  lesson.animate("07c_fluid.png", 80, [&] {
    jet.step();
    dye = jet.carry(dye);
    return heat_map(resize(dye, {.scale = 2.5}), 0, 1);
  });
  lesson.check_near("largest divergence", max(abs(d_dx(jet.u) + d_dy(jet.v))).item(), 0, 1e-5);
}
