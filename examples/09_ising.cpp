// The Ising magnet by checkerboard Monte Carlo, after Preis, Virnau, Paul and Schneider (2009).
#include "support/lesson.hpp"
#include "support/plot.hpp"

#include <cmath>
#include <random>

using namespace gpgpu;

// A spin is 1 or -1. No two of one colour are neighbours, so all of them can decide at once.
constexpr auto metropolis = R"(
  float spin = s(i, j, k);
  float around = s(i, j - 1, k) + s(i, j + 1, k) + s(i, j, k - count) + s(i, j, k + count);
  if (shape[0] > 1) around += s(i - 1, j, k) + s(i + 1, j, k);
  bool flips = luck(i, j, k) < exp(-2.0 * spin * around / temperature(i, j, k));
  return flips && colour(i, j, k) == turn ? -spin : spin;)";

// Many lattices in one array, each at its own temperature. They are interleaved along the last
// axis, so a spin's neighbours there are `count` away, and every lattice wraps around on itself.
struct Magnets {
  Context gpu;
  std::int64_t count;
  Array spins, colour, temperature;
  std::uint64_t seed = 0;

  Magnets(Context device, int axes, int side, const Array &temperatures)
      : gpu(std::move(device)), count(temperatures.size()) {
    const Shape shape{axes == 3 ? side : 1, side, side * count};
    spins = gpu.full(shape, 1);
    colour = gpu.generate(shape, [&](auto i, auto j, auto k) { return (i + j + k / count) % 2; });
    temperature = gpu.generate(shape, [&](auto, auto, auto k) { return temperatures(k % count); });
  }

  void sweep(int times) {
    for (int done = 0; done < times; ++done) {
      const Array luck = gpu.uniform(spins.shape(), ++seed);
      for (const float turn : {0, 1}) {
        const Inputs inputs{{"s", spins},       {"count", count},
                            {"luck", luck},     {"temperature", temperature},
                            {"colour", colour}, {"turn", turn}};
        spins = kernel(metropolis, spins.shape(), inputs, {.border = Border::wrap}).eval();
      }
    }
  }

  [[nodiscard]] Array magnetisations() const {
    return mean(reshape(spins, {spins.size() / count, count}), 0);
  }
};

// Binder's cumulant of the magnetisation m, 1 - <m^4> / (3 <m^2>^2), at each temperature.
Array binder(const Context &gpu, int axes, int side, const Array &temperatures) {
  const Shape runs{axes == 2 ? 32 : 8, temperatures.size()}; // Several at each temperature.
  Magnets magnets(gpu, axes, side, reshape(gpu.zeros(runs) + temperatures, {runs.size()}));
  magnets.sweep(500); // To forget the start.
  constexpr int samples = 1500;
  Array m2 = gpu.zeros(runs);
  Array m4 = gpu.zeros(runs);
  for (int sample = 0; sample < samples; ++sample) {
    magnets.sweep(4);
    const Array m = reshape(magnets.magnetisations(), runs);
    m2 = (m2 + pow(m, 2) / samples).eval();
    m4 = (m4 + pow(m, 4) / samples).eval();
  }
  return 1 - mean(m4, 0) / (3 * pow(mean(m2, 0), 2));
}

// Only at the critical temperature is the cumulant the same for a small lattice and a large one.
double critical_temperature(const Context &gpu, int axes, int side, float coldest, float spacing) {
  const Array temperatures = coldest + spacing * gpu.arange(7);
  const std::vector<float> t = temperatures.to_vector();
  const std::vector<float> small = binder(gpu, axes, side, temperatures).to_vector();
  const std::vector<float> large = binder(gpu, axes, 2 * side, temperatures).to_vector();
  const auto line = [&](int length, const std::vector<float> &u) {
    return Plot::Line{fmt::format("side {}", length), {t.begin(), t.end()}, {u.begin(), u.end()}};
  };
  show(fmt::format("09_ising_{}d.svg", axes),
       {fmt::format("In {}D, the curves cross at the critical temperature", axes),
        "temperature",
        "Binder cumulant",
        {line(side, small), line(2 * side, large)}});

  for (std::size_t n = 1; n < t.size(); ++n) {
    const double lead = large[n - 1] - small[n - 1];
    const double lag = small[n] - large[n];
    if (lead > 0 && lag >= 0) {
      return t[n - 1] + spacing * lead / (lead + lag);
    }
  }
  return NAN;
}

// The same rule in 2D, one spin after another.
void sweep_on_cpu(std::vector<int> &s, int side, double temperature, std::mt19937 &random) {
  const std::array chance{1.0, std::exp(-4 / temperature), std::exp(-8 / temperature)};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int around = s[(y + 1) % side * side + x] + s[(y + side - 1) % side * side + x] +
                         s[y * side + (x + 1) % side] + s[y * side + (x + side - 1) % side];
      int &spin = s[y * side + x];
      if (spin * around <= 0 || random() * 0x1p-32 < chance[spin * around / 2]) {
        spin = -spin;
      }
    }
  }
}

void race(Lesson &lesson) {
  constexpr int side = 1024;
  Magnets magnet(lesson.gpu(), 2, side, lesson.gpu().full({1}, 2));
  std::vector<int> spins(side * side, 1);
  std::mt19937 random(1);
  const double device = lesson.seconds([&] { magnet.sweep(1); });
  const double cpu = lesson.seconds([&] { sweep_on_cpu(spins, side, 2, random); });
  fmt::print("Spin updates per second: {:.3g} on the device, {:.3g} in a CPU loop\n",
             side * side / device, side * side / cpu);
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  Magnets magnets(gpu, 2, 128, gpu.array({3}, {2, 2.4F, 3.5F}));
  lesson.animate("09_ising.png", 300, [&] {
    magnets.sweep(1);
    const auto one = [&](int n) {
      return pad(slice(magnets.spins, {0, Slice{}, Slice{.start = n, .step = 3}}), {{2, 2}});
    };
    const Array all = concatenate({one(0), one(1), one(2)}, 1);
    return heat_map(resize(all, {.scale = 2, .filter = Filter::nearest}), -1, 1);
  });
  const std::vector<float> m = magnets.magnetisations().to_vector();
  const double exact = std::pow(1 - std::pow(std::sinh(2 / 2.0), -4), 1 / 8.0); // Onsager and Yang.
  lesson.check_near("magnetisation at T = 2", m[0], exact, 0.02);
  lesson.check_near("magnetisation at T = 3.5", m[2], 0, 0.06);

  if (lesson.is_long()) {
    lesson.check_near("critical temperature in 2D", critical_temperature(gpu, 2, 8, 2.1F, 0.05F),
                      2.269, 0.02269);
    lesson.check_near("critical temperature in 3D", critical_temperature(gpu, 3, 6, 4.35F, 0.05F),
                      4.511, 0.04511);
    race(lesson);
  }
}
