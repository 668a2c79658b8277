#include "core/fail.hpp"
#include "gl/api.hpp"

#include <array>
#include <mutex>
#include <utility>

namespace gpgpu::gl {

std::span<const Dialect> dialects() {
  static constexpr std::array all{Dialect::gl33, Dialect::gl21, Dialect::gles2};
  return all;
}

void load_api() {
  // GLEW's pointers and flags are the whole process's, the host's too, so they are loaded once.
  static std::mutex loading;
  const std::lock_guard lock(loading);
  if (glCreateProgram != nullptr &&
      (glGenFramebuffers != nullptr || glGenFramebuffersEXT != nullptr)) {
    return;
  }
  // GLEW mistakes OpenGL ES 2 for desktop 2.0 and would skip the framebuffer functions. With this
  // flag it loads all it can find, which makes its extension flags meaningless.
  const GLboolean hosts_flag = std::exchange(glewExperimental, GL_TRUE);
  const GLenum status = glewInit();
  glewExperimental = hosts_flag;
  // Under EGL there is no GLX display, which GLEW notices only after loading GL itself.
  if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
    fail("GLEW cannot load OpenGL: {}", reinterpret_cast<const char *>(glewGetErrorString(status)));
  }
}

} // namespace gpgpu::gl
