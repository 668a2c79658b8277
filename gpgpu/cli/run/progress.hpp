#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

namespace gpgpu::cli {

/// Counts results and failures, and shows a bar where standard error is a terminal.
class Progress {
public:
  /// With several `files` that stand alone, a failure is reported and the rest go on; otherwise it
  /// is thrown.
  Progress(std::optional<std::size_t> files, bool shows_bar, bool stand_alone);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  /// Reports an `Error` in `work`, after `name` unless it starts with that.
  void attempt(const std::function<void()> &work, std::string_view name = {});
  void advance();
  void say(std::string_view message);
  void throw_if_any_failed(std::string_view consequence) const;

private:
  using Clock = std::chrono::steady_clock;

  void clear_bar() const;

  std::optional<std::size_t> files_;
  bool shows_bar_;
  bool goes_on_;
  std::size_t done_ = 0;
  std::size_t failed_ = 0;
  Clock::time_point start_ = Clock::now();
};

} // namespace gpgpu::cli
