#pragma once

#include <memory>

namespace gpgpu::gl {

class Device;

/// Tells when the device has done all that it was given before. It needs OpenGL 3.3.
class Fence {
public:
  explicit Fence(Device &device);
  Fence(const Fence &) = delete;
  Fence &operator=(const Fence &) = delete;
  ~Fence();

  [[nodiscard]] bool is_passed() const;

private:
  Device &device_;
  void *sync_;
};

} // namespace gpgpu::gl
