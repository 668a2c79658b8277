// A GPU is slow to answer and quick to do a lot. How much work does it take to overtake a CPU loop?
#include "support/lesson.hpp"
#include "support/plot.hpp"

using namespace gpgpu;

// The work on each element: this many rounds of 2 operations, a multiplication and an addition.
constexpr int rounds = 128;

Array on_device(const Array &x) {
  constexpr auto body = R"(
    float c = x(i), y = 0.0;
    LOOP(n, rounds / 4) {  // Four at a time, so that little time goes into counting.
      y = y * y + c;  y = y * y + c;  y = y * y + c;  y = y * y + c;
    }
    return y;)";
  return kernel(body, x.shape(), {{"x", x}, {"rounds", rounds}}).eval();
}

void on_cpu(const std::vector<float> &x, std::vector<float> &result) {
  for (std::size_t i = 0; i < x.size(); ++i) {
    float y = 0;
    for (int round = 0; round < rounds; ++round) {
      y = y * y + x[i];
    }
    result[i] = y;
  }
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  Plot::Line cpu{"CPU loop"};
  Plot::Line resident{"device"};
  Plot::Line round_trip{"device, with upload and read-back"};
  int overtakes = 0; // The size from which the round trip stays ahead.

  for (int n = 4; n <= (lesson.is_long() ? 1 << 22 : 1 << 20); n *= 4) {
    const Array x = (-0.74 * gpu.uniform({n})).eval();
    const std::vector<float> input = x.to_vector();
    std::vector<float> expected(n);
    std::vector<float> actual(n);
    const double giga = 2e-9 * rounds * n;
    cpu.add(n, giga / lesson.seconds([&] { on_cpu(input, expected); }));
    resident.add(n, giga / lesson.seconds([&] { on_device(x); }));
    round_trip.add(n,
                   giga / lesson.seconds([&] { on_device(gpu.array({n}, input)).read(actual); }));
    lesson.check_near(fmt::format("{} elements", n), actual, expected, 1e-5);
    if (round_trip.y.back() <= cpu.y.back()) {
      overtakes = 0;
    } else if (overtakes == 0) {
      overtakes = n;
    }
  }

  // With next to no arithmetic, memory sets the pace: 4 bytes in and 4 out for each element.
  const Array large = gpu.uniform({2048, 2048}).eval();
  const double bandwidth = 8e-9 * large.size() / lesson.seconds([&] { (large + 1).eval(); });
  fmt::print("Device: {:.3g} GFLOPS and {:.3g} GB/s. CPU loop: {:.3g} GFLOPS.\n", resident.y.back(),
             bandwidth, cpu.y.back());

  const std::string verdict =
      overtakes == 0
          ? "The CPU loop is ahead at the largest size"
          : fmt::format("With transfers, the device is ahead from {} elements", overtakes);
  fmt::print("{}.\n", verdict);
  show("12_throughput.svg", {.title = verdict,
                             .x_label = "elements",
                             .y_label = "GFLOPS",
                             .lines = {cpu, resident, round_trip},
                             .log_x = true,
                             .log_y = true});
}
