#include "gl/api.hpp"

#include <array>

// A board with only OpenGL ES links its functions directly, and has no windows.
namespace gpgpu::gl {

std::span<const Dialect> dialects() {
  static constexpr std::array only{Dialect::gles2};
  return only;
}

void load_api() {}

Binding window_binding() { return {}; }

Opener hidden_window() {
  return [](Dialect) { return nullptr; };
}

} // namespace gpgpu::gl
