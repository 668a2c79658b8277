#include "support/lesson.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace {

struct WindowClosed {};

} // namespace

Lesson::Lesson(std::vector<std::string_view> flags) : flags_(std::move(flags)) {
  for (const std::string_view flag : flags_) {
    if (flag != "--window" && flag != "--long") {
      throw gpgpu::Error(fmt::format("expected --window or --long, got '{}'", flag));
    }
  }
}

bool Lesson::has(std::string_view flag) const {
  return std::find(flags_.begin(), flags_.end(), flag) != flags_.end();
}

bool Lesson::is_long() const { return has("--long"); }

const gpgpu::Context &Lesson::gpu() {
  if (!gpu_) {
    gpu_.emplace(gpgpu::Options{.device = has("--window") ? "window" : ""});
    fmt::print("Device: {}\n", gpu_->info().name);
  }
  return *gpu_;
}

void Lesson::check(std::string_view claim, bool holds) {
  fmt::print("{} {}\n", holds ? "right" : "WRONG", claim);
  has_failed_ = has_failed_ || !holds;
}

void Lesson::check_near(std::string_view what, double actual, double expected, double tolerance) {
  check(fmt::format("{}: {:.6g}, expected {:.6g} within {:.2g}", what, actual, expected, tolerance),
        std::abs(actual - expected) <= tolerance);
}

void Lesson::check_near(std::string_view what, std::span<const float> actual,
                        std::span<const float> expected, double tolerance) {
  double worst = actual.size() == expected.size() ? 0 : HUGE_VAL;
  for (std::size_t at = 0; at < actual.size() && std::isfinite(worst); ++at) {
    const double off = std::abs(double{actual[at]} - expected[at]);
    worst = off <= worst ? worst : off;
  }
  check(fmt::format("{}: at most {:.2g} off, of {:.2g} allowed", what, worst, tolerance),
        worst <= tolerance);
}

void Lesson::animate(const std::string &file, int steps,
                     const std::function<gpgpu::Array()> &step) {
  if (has("--window")) {
    const auto frame = [&](std::int64_t) { return step(); };
    view(gpu(), frame, {.title = std::filesystem::path(file).stem().string()});
    throw WindowClosed();
  }
  for (int done = 1; done < steps; ++done) {
    step();
  }
  show(file, step());
}

double Lesson::seconds(const std::function<void()> &work) {
  std::array<double, 6> times{};
  for (double &time : times) {
    const auto start = std::chrono::steady_clock::now();
    work();
    gpu().finish();
    time = gpgpu::Seconds(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin() + 1, times.end());
  return times[times.size() / 2];
}

void show(const std::string &file, const gpgpu::Array &picture) {
  gpgpu::save(file, picture);
  fmt::print("Wrote {}\n", file);
}

int main(int count, char **arguments) try {
  Lesson lesson({arguments + 1, arguments + count});
  teach(lesson);
  return lesson.has_failed() ? 1 : 0;
} catch (const WindowClosed &) {
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
