#pragma once

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/inspect.hpp>
#include <gpgpu/io.hpp>

#include <fmt/format.h>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// What the lessons share, so that each file holds only its idea.
class Lesson {
public:
  explicit Lesson(std::vector<std::string_view> flags);

  /// `--long`: a larger run, which takes minutes.
  [[nodiscard]] bool is_long() const;
  /// Opened at the first call.
  const gpgpu::Context &gpu();

  /// Each prints one line, and a failure makes the program end with 1.
  void check(std::string_view claim, bool holds);
  void check_near(std::string_view what, double actual, double expected, double tolerance);
  /// No element may be further than `tolerance` from its own.
  void check_near(std::string_view what, std::span<const float> actual,
                  std::span<const float> expected, double tolerance);
  [[nodiscard]] bool has_failed() const { return has_failed_; }

  /// Calls `step` this many times, and saves its last picture as `file`. With `--window` the
  /// pictures are shown instead until the window is closed, and then the program ends.
  void animate(const std::string &file, int steps, const std::function<gpgpu::Array()> &step);

  /// The seconds that `work` takes with what it starts on the device: the median of several calls,
  /// after one that compiles.
  double seconds(const std::function<void()> &work);

private:
  [[nodiscard]] bool has(std::string_view flag) const;

  std::vector<std::string_view> flags_;
  std::optional<gpgpu::Context> gpu_;
  bool has_failed_ = false;
};

/// Saves a picture in the current folder, and says so.
void show(const std::string &file, const gpgpu::Array &picture);

/// Each lesson defines this, and `main` calls it.
void teach(Lesson &lesson);
