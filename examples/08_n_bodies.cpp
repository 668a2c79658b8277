// Two clusters of stars fall together. Each fragment is one star, and adds up the pull of them all.
#include "support/lesson.hpp"
#include "support/plot.hpp"

#include <cmath>

using namespace gpgpu;

constexpr int n = 512; // Each has the mass 1 / n.
constexpr float dt = 0.028F;
constexpr float softening = 0.01F; // Added to each squared distance, so that no force is infinite.

// Leapfrog: half a step of drift, a kick from the forces there, and the other half.
constexpr auto kick_and_drift = R"(
  vec2 pull = vec2(0.0);
  LOOP(other, shape[1]) {
    vec2 d = halfway(0, other) - halfway(0, j);
    float r2 = dot(d, d) + softening;
    pull += d / (r2 * sqrt(r2));
  }
  vec2 velocity = v(0, j) + dt * pull / float(shape[1]);
  return halfway(0, j) + 0.5 * dt * velocity, velocity;)";

double potential_energy(const std::vector<float> &x) {
  double energy = 0;
  for (int a = 0; a < n; ++a) {
    for (int b = 0; b < a; ++b) {
      const double dx = x[2 * a] - x[2 * b];
      const double dy = x[2 * a + 1] - x[2 * b + 1];
      energy -= 1 / std::sqrt(dx * dx + dy * dy + softening);
    }
  }
  return energy / (n * n);
}

// Stars outside the frame land on its rim, which is cut off.
Array photograph(const Context &gpu, const Array &x) {
  const Array pixel = clip(round(200 + 130 * x), 0, 399);
  const Array at = 400 * slice(pixel, {0, Slice{}, 1}) + slice(pixel, {0, Slice{}, 0});
  const Array film = crop(scatter_add(gpu.zeros({400, 400}), at, 1), 1, 1, 398, 398);
  return heat_map(sqrt(gaussian_blur(film, 1)), 0, 0.55);
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Shape stars{1, n, 2}; // One row of pixels with two channels.
  const Array side = where(reshape(gpu.arange(n), {n, 1}) < n / 2, -1, 1);
  const Array offset = 0.2 * gpu.normal(stars, 1);
  const Array radius = reshape(norm(offset, 2), {n, 1});
  const Array spin = flip(offset, 2) * gpu.array({2}, {-1, 1}) / (radius + 0.1);
  Array x = offset + side * gpu.array({2}, {0.8F, 0});
  Array v = spin + side * gpu.array({2}, {0, 0.28F});

  Plot::Line kinetic{"kinetic"};
  Plot::Line potential{"potential"};
  Plot::Line total{"total"};
  double drift = 0;
  lesson.animate("08_n_bodies.png", 100, [&] {
    const double time = dt * total.x.size();
    kinetic.add(time, sum(v * v).item() / (2 * n));
    potential.add(time, potential_energy(x.to_vector()));
    total.add(time, kinetic.y.back() + potential.y.back());
    drift = std::max(std::abs(total.y.back() / total.y.front() - 1), drift);

    const Inputs inputs{
        {"halfway", x + dt / 2 * v}, {"v", v}, {"dt", dt}, {"softening", softening}};
    const auto [next_x, next_v] = kernel<2>(kick_and_drift, stars, inputs);
    x = next_x;
    v = next_v;
    return photograph(gpu, x);
  });
  show("08_n_bodies.svg",
       {"Energy changes form, and its total stays", "time", "energy", {kinetic, potential, total}});
  lesson.check_near("largest relative change of energy", drift, 0, 0.002);
  lesson.check("the stars gain speed as they fall", kinetic.y.back() > 1.2 * kinetic.y.front());
}
