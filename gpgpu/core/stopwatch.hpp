#pragma once

#include <chrono>

namespace gpgpu {

using Seconds = std::chrono::duration<double>;

/// Runs from the moment that it is made.
class Stopwatch {
public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace gpgpu
