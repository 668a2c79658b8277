#include "support/bare_gl.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

namespace bare {
namespace {

template <class Function> Function extension(const char *name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// The default display needs a window system, so a device is asked for directly.
EGLDisplay open_display() {
  const auto list = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto open = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (list != nullptr && open != nullptr) {
    list(devices.size(), devices.data(), &count);
  }
  for (EGLint at = 0; at < count; ++at) {
    EGLDisplay display = open(EGL_PLATFORM_DEVICE_EXT, devices.at(at), nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) {
      return display;
    }
  }
  throw std::runtime_error("EGL offers no device");
}

void attach(GLuint program, GLenum kind, const std::string &source) {
  const GLuint shader = glCreateShader(kind);
  const std::array texts{"#version 330 core\n#line 1\n", source.c_str()};
  glShaderSource(shader, texts.size(), texts.data(), nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) {
    std::array<char, 4096> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("a shader does not compile: ") + log.data());
  }
  glAttachShader(program, shader);
}

} // namespace

Context::Context() : display_(open_display()) {
  constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                         EGL_OPENGL_BIT, EGL_NONE};
  constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                          3, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  eglBindAPI(EGL_OPENGL_API);
  eglChooseConfig(display_, wanted.data(), &config, 1, &configs);
  context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
  if (context_ == EGL_NO_CONTEXT ||
      eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    throw std::runtime_error("this lesson needs OpenGL 3.3, which the first EGL device lacks");
  }
  // GLEW misses a GLX display only after it has loaded OpenGL itself.
  glewExperimental = GL_TRUE;
  if (const GLenum status = glewInit(); status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY) {
    throw std::runtime_error("GLEW cannot load OpenGL");
  }
  GLuint vertex_array = 0; // OpenGL 3.3 draws nothing without one.
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
}

Context::~Context() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

GLuint use_program(const std::string &vertex, const std::string &fragment) {
  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, vertex);
  attach(program, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE) {
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the shaders do not link: ") + log.data());
  }
  glUseProgram(program);
  return program;
}

GLuint texture(int unit, int width, int height, int channels, const float *values) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, channels == 1 ? GL_R32F : GL_RGBA32F, width, height, 0,
               channels == 1 ? GL_RED : GL_RGBA, GL_FLOAT, values);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return name;
}

void draw_into(const std::vector<GLuint> &targets, int width, int height) {
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  std::vector<GLenum> attachments;
  for (const GLuint target : targets) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + attachments.size());
    glFramebufferTexture(GL_FRAMEBUFFER, attachments.back(), target, 0);
  }
  glDrawBuffers(static_cast<GLsizei>(attachments.size()), attachments.data());
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT);
}

std::function<void()> quad(const std::string &fragment) {
  const GLuint program = use_program(
      "layout(location = 0) in vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); }",
      fragment);
  glUniform1i(glGetUniformLocation(program, "a"), 0);
  glUniform1i(glGetUniformLocation(program, "b"), 1);
  constexpr std::array<float, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1};
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  return [] { glDrawArrays(GL_TRIANGLE_STRIP, 0, 4); };
}

std::vector<float> read_back(int targets, int width, int height, int channels) {
  const std::size_t each = static_cast<std::size_t>(width) * height * channels;
  std::vector<float> values(targets * each);
  for (int target = 0; target < targets; ++target) {
    glReadBuffer(GL_COLOR_ATTACHMENT0 + target);
    glReadPixels(0, 0, width, height, channels == 1 ? GL_RED : GL_RGBA, GL_FLOAT,
                 &values[target * each]);
  }
  return values;
}

double seconds(const std::function<void()> &draw) {
  std::array<double, 6> times{};
  for (double &time : times) {
    const auto start = std::chrono::steady_clock::now();
    draw();
    glFinish();
    time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin() + 1, times.end());
  return times[times.size() / 2];
}

} // namespace bare
