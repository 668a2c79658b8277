#include "gl/api.hpp"

#include "core/fail.hpp"
#include "gl/errors.hpp"

namespace gpgpu::gl {

void load_api() {
  // GLEW mistakes OpenGL ES 2 for desktop 2.0 and would skip the framebuffer functions. With this
  // flag it loads all it can find, which makes its extension flags meaningless.
  glewExperimental = GL_TRUE;
  const GLenum status = glewInit();
  // Under EGL there is no GLX display, which GLEW notices only after loading GL itself.
  if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
    fail("GLEW cannot load OpenGL: {}", reinterpret_cast<const char *>(glewGetErrorString(status)));
  }
  glGetError(); // GLEW asks in ways that some contexts reject.
}

void check(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw OutOfMemory(fmt::format("the device ran out of memory while {}", doing));
  }
  if (error == GL_CONTEXT_LOST) {
    fail("the device was reset while {}; open a new Context", doing);
  }
  if (error != GL_NO_ERROR) {
    fail("OpenGL error {:#06x} while {}", error, doing);
  }
}

bool lists(const char *list, std::string_view name) {
  return list != nullptr &&
         fmt::format(" {} ", list).find(fmt::format(" {} ", name)) != std::string::npos;
}

} // namespace gpgpu::gl
