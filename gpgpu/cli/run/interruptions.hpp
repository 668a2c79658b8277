#pragma once

#include <mutex>
#include <thread>

namespace gpgpu::cli {

/// While this exists, Ctrl-C and its kind end the program only between two writes of a file, so
/// that no partial one is left. It must be made before any other thread.
class Interruptions {
public:
  Interruptions();
  Interruptions(const Interruptions &) = delete;
  Interruptions &operator=(const Interruptions &) = delete;
  ~Interruptions();

  [[nodiscard]] std::unique_lock<std::mutex> postpone() { return std::unique_lock(writing_); }

private:
  std::mutex writing_;
  std::thread watcher_;
};

} // namespace gpgpu::cli
