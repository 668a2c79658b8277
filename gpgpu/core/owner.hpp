#pragma once

#include <thread>

namespace gpgpu {

/// The thread and the process that made it.
class Owner {
public:
  [[nodiscard]] bool is_this_process() const { return process_ == process(); }
  [[nodiscard]] bool is_this_thread() const { return thread_ == std::this_thread::get_id(); }
  [[nodiscard]] bool is_here() const { return is_this_thread() && is_this_process(); }
  /// Throws unless `is_here`.
  void expect_here() const;

private:
  static long process();

  std::thread::id thread_ = std::this_thread::get_id();
  long process_ = process();
};

} // namespace gpgpu
