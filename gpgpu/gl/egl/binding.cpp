#include "gl/native_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>

namespace gpgpu::gl {
namespace {

std::function<void()> suspend() {
  const auto resume = [display = eglGetCurrentDisplay(), draw = eglGetCurrentSurface(EGL_DRAW),
                       read = eglGetCurrentSurface(EGL_READ), context = eglGetCurrentContext()] {
    eglMakeCurrent(display, draw, read, context);
  };
  eglMakeCurrent(eglGetCurrentDisplay(), EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  return resume;
}

} // namespace

Binding egl_binding() { return {eglGetCurrentContext(), "EGL", eglGetProcAddress, suspend}; }

} // namespace gpgpu::gl
