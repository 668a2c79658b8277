#pragma once

#include "core/stopwatch.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gpgpu::cli {

/// Counts results and failures, and shows a bar where standard error is a terminal.
class Progress {
public:
  enum class Failure { ends_all, is_said, is_kept };

  Progress(std::optional<std::size_t> results, bool shows_bar, Failure failure);
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress();

  /// An `Error` in `work` is a failure. Its message gets `name` in front, unless it starts so.
  void attempt(const std::function<void()> &work, std::string_view name = {});
  void end_all_at_a_failure() { failure_ = Failure::ends_all; }
  void advance();
  void say(std::string_view message);
  [[nodiscard]] const std::vector<std::string> &failures() const { return failures_; }

private:
  void clear_bar() const;

  std::size_t results_;
  bool shows_bar_;
  Failure failure_;
  std::size_t done_ = 0;
  std::vector<std::string> failures_;
  Stopwatch watch_;
};

} // namespace gpgpu::cli
