#include "gl/native_context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

// On macOS and Windows, every context is one of GLFW's.
namespace gpgpu::gl {
namespace {

std::function<void()> suspend() {
  const auto resume = [window = glfwGetCurrentContext()] { glfwMakeContextCurrent(window); };
  glfwMakeContextCurrent(nullptr);
  return resume;
}

} // namespace

std::vector<Opener> egl_devices() { return {}; }

Binding egl_binding() { return {}; }

Binding window_binding() { return {glfwGetCurrentContext(), "GLFW", glfwGetProcAddress, suspend}; }

} // namespace gpgpu::gl
