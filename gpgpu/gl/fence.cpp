#include "gl/fence.hpp"

#include "gl/api.hpp"
#include "gl/device.hpp"

namespace gpgpu::gl {

Fence::Fence(Device &device) : device_(device) {
  const Device::Turn turn(device);
  sync_ = device.functions().fence_sync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  device.flush();
  check("setting a fence");
}

Fence::~Fence() {
  if (const Current current{device_.native()}) {
    device_.functions().delete_sync(sync_);
  }
}

bool Fence::is_passed() const {
  const Device::Turn turn(device_);
  return device_.functions().client_wait_sync(sync_, 0, 0) != GL_TIMEOUT_EXPIRED;
}

} // namespace gpgpu::gl
