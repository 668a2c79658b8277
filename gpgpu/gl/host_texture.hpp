#pragma once

#include "core/format.hpp"

namespace gpgpu::gl {

class Device;

/// A texture of the host's, checked. The device's framebuffer lets go of it at the end.
class HostTexture {
public:
  /// Throws unless `id` is a 2D texture that can be drawn to, of this size as far as GL tells.
  HostTexture(Device &device, unsigned id, Point size);
  HostTexture(const HostTexture &) = delete;
  HostTexture &operator=(const HostTexture &) = delete;
  ~HostTexture();

  [[nodiscard]] bool has_more_than_8_bits() const { return is_deep_; }

private:
  Device &device_;
  bool is_deep_ = false;
};

} // namespace gpgpu::gl
