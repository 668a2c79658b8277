#include "gl/desktop/glfw_window.hpp"
#include "gl/native_context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace gpgpu::gl {
namespace {

/// GLFW is never terminated: the host program may be using it too.
class WindowContext final : public NativeContext {
public:
  explicit WindowContext(GLFWwindow *window) : window_(std::make_unique<GlfwWindow>(window)) {}
  ~WindowContext() override {
    if (!owner().is_here()) {
      static_cast<void>(
          window_.release()); // NOLINT(bugprone-unused-return-value): GLFW has one thread.
    }
  }

  [[nodiscard]] bool is_current() const noexcept override {
    return context_ != nullptr && current_binding().context == context_;
  }

  bool make_current() noexcept override {
    hosts_window_ = glfwGetCurrentContext();
    glfwMakeContextCurrent(window_->handle());
    context_ = current_binding().context;
    return context_ != nullptr;
  }

  /// GLFW keeps its own note of the current window, which the host relies on.
  void release() noexcept override {
    glfwMakeContextCurrent(hosts_window_ != window_->handle() ? hosts_window_ : nullptr);
    if (const Binding binding = current_binding(); binding.context != nullptr) {
      binding.suspend();
    }
  }

  [[nodiscard]] std::string_view interface() const override { return "GLFW"; }
  [[nodiscard]] Address address_of(const char *name) const override {
    return glfwGetProcAddress(name);
  }
  [[nodiscard]] Window *window() override { return window_.get(); }

private:
  std::unique_ptr<GlfwWindow> window_;
  const void *context_ = nullptr;
  GLFWwindow *hosts_window_ = nullptr;
};

GLFWwindow *create_window(Dialect dialect) {
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, dialect == Dialect::gl33 ? 3 : 2);
  if (dialect == Dialect::gl33) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); // macOS has no other kind.
  } else if (dialect == Dialect::gl21) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
  } else {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
  }
  GLFWwindow *window = glfwCreateWindow(1, 1, "gpgpu", nullptr, nullptr);
  glfwDefaultWindowHints();
  return window;
}

std::unique_ptr<NativeContext> open(Dialect dialect) {
  if (glfwInit() == GLFW_FALSE) {
    return nullptr;
  }
  // GLFW tries the new context, which GLX cannot while one of EGL's is current.
  const Binding egl = egl_binding();
  const std::function<void()> resume = egl.context != nullptr ? egl.suspend() : [] {};
  GLFWwindow *window = create_window(dialect);
  resume();
  return window != nullptr ? std::make_unique<WindowContext>(window) : nullptr;
}

} // namespace

Opener hidden_window() { return open; }

} // namespace gpgpu::gl
