#include "cliffs.hpp"

#include "core/stopwatch.hpp"
#include "support/bare_gl.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/io.hpp>

#include <fmt/ranges.h>

namespace bench {
namespace {

using namespace gpgpu;

constexpr int tiny_calls = 200;

double bare_draw_ms() {
  const bare::Context context;
  const std::vector<float> values(16);
  bare::texture(0, 1, 4, 4, values.data());
  bare::draw_into({bare::texture(1, 1, 4, 4, nullptr)}, 1, 4);
  const auto draw = bare::quad(copying);
  return median_ms([&] {
    for (int call = 0; call < tiny_calls; ++call) {
      draw();
      bare::read_back(1, 1, 4, 4);
    }
  });
}

double tiny_sum_ms() {
  const Context gpu;
  std::vector<float> values(16);
  return median_ms([&] {
    for (int call = 0; call < tiny_calls; ++call) {
      (gpu.array({4, 4}, values) + gpu.array({4, 4}, values)).read(values);
    }
  });
}

} // namespace

void Cliffs::add(const std::string &rule, double limit, double ratio, const std::string &where) {
  rules_[rule].limit = limit;
  rules_[rule].ratios.emplace_back(ratio, where);
}

void Cliffs::note(const std::string &profile, const Workload &workload, const Size &size,
                  const Times &times) {
  const std::string &name = workload.operation;
  const std::string where = profile == "gl33" ? name : fmt::format("{} in {}", name, profile);
  if (size.name == "small" || size.name == "large") {
    add("Seconds of compiling, with the driver's cache as it is", 2,
        (times.first - times.draw) / 1000, where);
  }
  if (size.name == "large") {
    large_[{profile, name}] = {times.draw, size.shape.size()};
    const auto with_floats = large_.find({"gl33", name});
    const bool is_elementwise = workload.is_elementwise;
    if (profile == "gles2" && with_floats != large_.end() && (is_elementwise || name == "matmul")) {
      add(is_elementwise ? "Floats in RGBA8, element-wise" : "Floats in RGBA8, matmul",
          is_elementwise ? 16 : 70, times.draw / with_floats->second.first, name);
    }
  } else if (const auto large = large_.find({profile, name});
             large != large_.end() && size.name != "grey") {
    const auto [ms, elements] = large->second;
    const double per_element =
        times.draw / ms * static_cast<double>(elements) / static_cast<double>(size.shape.size());
    size.name == "rgb"
        ? add("RGB against RGBA", 1, times.draw / ms, where)
        : add(fmt::format("Per element, {} against large", size.name), 1.5, per_element, where);
  }
}

void Cliffs::measure_the_rest(const std::filesystem::path &folder) {
  Meter whole({.profile = "gl33"}, {});
  Meter tiled({.profile = "gl33", .max_texture = 2048}, {});
  for (const Workload &workload : workloads()) {
    const std::string &name = workload.operation;
    if (name == "add" || name == "sum" || name == "transpose" || name == "gaussian_blur" ||
        name == "resize" || name == "sobel") {
      const Shape shape =
          workload.input == Input::matrix ? Shape{3000, 3000} : Shape{3000, 4000, 4};
      add("Tiled at 2048 against untiled", 1.3,
          tiled.measure(workload, shape).draw / whole.measure(workload, shape).draw, name);
    }
  }
  add("A 16-element sum against a bare draw", 2, tiny_sum_ms() / bare_draw_ms(), "add");

  const std::string file = folder / "small.npy";
  save(file, Context().arange(16));
  const double run = median_ms([&] {
    run_program({"run", "x + 1", file, "-o", folder / "out.npy"});
  });
  add("A small run against a process that only opens a context", 2.5,
      run / median_ms([] { run_program({}, GPGPU_BARE_PROGRAM); }), "add");
}

void Cliffs::print() const {
  constexpr std::size_t most_named = 12;
  fmt::print("\n| Cliff | Limit | Median | Within it | The worst |\n|---|---|---|---|---|\n");
  for (auto [name, rule] : rules_) {
    std::sort(rule.ratios.begin(), rule.ratios.end(), std::greater<>());
    const auto over = static_cast<std::size_t>(
        std::count_if(rule.ratios.begin(), rule.ratios.end(),
                      [limit = rule.limit](const auto &each) { return each.first > limit; }));
    std::vector<std::string> worst;
    for (const auto &[ratio, where] :
         std::span(rule.ratios).first(std::clamp<std::size_t>(over, 1, most_named))) {
      worst.push_back(fmt::format("{} {:.3g}", where, ratio));
    }
    fmt::print("| {} | {} | {:.3g} | {} of {} | {} |\n", name, rule.limit,
               rule.ratios[rule.ratios.size() / 2].first, rule.ratios.size() - over,
               rule.ratios.size(), fmt::join(worst, ", "));
  }
}

} // namespace bench
