#include "gl/native_context.hpp"

#include <GL/glx.h>

// Where there is EGL, a window's context is EGL's too or else GLX's, whichever toolkit made it.
namespace gpgpu::gl {
namespace {

NativeContext::Address address_of(const char *name) {
  return glXGetProcAddressARB(reinterpret_cast<const GLubyte *>(name));
}

std::function<void()> suspend() {
  const auto resume = [display = glXGetCurrentDisplay(), draw = glXGetCurrentDrawable(),
                       read = glXGetCurrentReadDrawable(), context = glXGetCurrentContext()] {
    glXMakeContextCurrent(display, draw, read, context);
  };
  glXMakeContextCurrent(glXGetCurrentDisplay(), 0, 0, nullptr);
  return resume;
}

} // namespace

Binding window_binding() { return {glXGetCurrentContext(), "GLX", address_of, suspend}; }

} // namespace gpgpu::gl
