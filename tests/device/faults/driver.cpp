// A driver that fails on demand: these definitions stand between the library and the real one.
#include "core/finally.hpp"
#include "support/device.hpp"
#include "support/filters.hpp"

#include <GL/glew.h>
#define EGL_NO_X11
#include <EGL/egl.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include <dlfcn.h>

using namespace test;

namespace {

struct Faults {
  GLenum error = GL_NO_ERROR;
  int errors_left = 0;
  /// A fragment shader with more fetches than this is replaced by one that draws red.
  int most_fetches = 0;
  int dummies = 0;
  PFNGLSHADERSOURCEPROC shader_source = nullptr;
};

Faults &faults() {
  static Faults now;
  return now;
}

void GLAPIENTRY source_or_dummy(GLuint shader, GLsizei count, const GLchar *const *texts,
                                const GLint *lengths) {
  int fetches = 0;
  for (const char *at = texts[0]; (at = std::strstr(at + 1, "= FETCH(")) != nullptr;) {
    ++fetches;
  }
  const char *dummy = "#version 120\nvoid main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }";
  faults().dummies += fetches > faults().most_fetches ? 1 : 0;
  faults().shader_source(shader, count, fetches > faults().most_fetches ? &dummy : texts, lengths);
}

/// Lasts as long as what it returns.
auto substitute_dummies(int most_fetches) {
  faults() = {.most_fetches = most_fetches,
              .shader_source = std::exchange(glShaderSource, source_or_dummy)};
  return gpgpu::Finally([real = faults().shader_source] { glShaderSource = real; });
}

} // namespace

GLenum GLAPIENTRY glGetError() { // NOLINT(readability-identifier-naming)
  const GLenum real = reinterpret_cast<GLenum (*)()>(dlsym(RTLD_NEXT, "glGetError"))();
  return faults().errors_left > 0 && faults().errors_left-- > 0 ? faults().error : real;
}

/// Gives each device a render node.
// NOLINTNEXTLINE(readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
__eglMustCastToProperFunctionPointerType EGLAPIENTRY eglGetProcAddress(const char *name) {
  if (std::string_view(name) != "eglQueryDeviceStringEXT") {
    return reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(RTLD_NEXT, "eglGetProcAddress"))(
        name);
  }
  return reinterpret_cast<void (*)()>(+[](void *, EGLint what) {
    return what == EGL_EXTENSIONS ? "EGL_EXT_device_drm_render_node" : "/dev/dri/renderD129";
  });
}

TEST_CASE("a device is picked by its render node") {
  CHECK(open({.device = "/dev/dri/renderD129"}).info().render_node == "/dev/dri/renderD129");
  CHECK(open({.device = "renderD129"}).info().render_node == "/dev/dri/renderD129");
  CHECK_REFUSED("no device matches", open({.device = "/dev/dri/renderD128"}));
}

TEST_CASE("a dummy shader is noticed, and shorter passes give the right answer") {
  const gpgpu::Context old = open({.profile = "gma950"});
  const auto substituting = substitute_dummies(4);
  const Array x = noise({9, 11, 3}, old);
  CHECK(levels_off(gaussian_blur(x, 1), blurred(Host::of(x), 1, gpgpu::Border::edge)) < 0.1);
  CHECK(faults().dummies > 0);
}

TEST_CASE("where only dummies run, nothing is returned") {
  const gpgpu::Context old = open({.profile = "gma950"});
  const auto substituting = substitute_dummies(0);
  CHECK_REFUSED("too much for one pass", bytes_of(1 - noise({2, 2}, old)));
}

TEST_CASE("when an allocation fails, tiles move to the host and it is tried again") {
  const gpgpu::Context context = open();
  const Array kept = context.array({2}, {1, 2});
  faults() = {.error = GL_OUT_OF_MEMORY, .errors_left = 1};
  const Array other = context.array({2}, {10, 20});
  CHECK(context.counters().bytes_read > 0);
  CHECK((kept + other).to_vector() == Floats{11, 22});
}

TEST_CASE("running out of memory or losing the device is an error, and a new Context works") {
  const auto fault =
      GENERATE(std::pair<GLenum, std::string>(GL_OUT_OF_MEMORY, "ran out of memory"),
               std::pair<GLenum, std::string>(GL_CONTEXT_LOST, "open a new Context"));
  const Array x = open().array({2}, {1, 2}) + 1;
  faults() = {.error = fault.first, .errors_left = 1000};
  CHECK_REFUSED(fault.second, x.to_vector());
  faults() = {};
  CHECK((open().array({2}, {1, 2}) + 1).to_vector() == Floats{2, 3});
}
