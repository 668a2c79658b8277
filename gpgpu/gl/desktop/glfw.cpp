#include "gl/desktop/glfw_window.hpp"
#include "gl/native_context.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace gpgpu::gl {
namespace {

/// GLFW is never terminated: the host program may be using it too.
class WindowContext final : public NativeContext {
public:
  explicit WindowContext(GLFWwindow *window) : window_(window) {}

  bool make_current() noexcept override {
    if (glfwGetCurrentContext() != window_.handle()) {
      glfwMakeContextCurrent(window_.handle());
    }
    return glfwGetCurrentContext() == window_.handle();
  }

  [[nodiscard]] std::string_view interface() const override { return "GLFW"; }
  [[nodiscard]] Address address_of(const char *name) const override {
    return glfwGetProcAddress(name);
  }
  [[nodiscard]] Window *window() override { return &window_; }

private:
  GlfwWindow window_;
};

std::unique_ptr<NativeContext> open(Dialect dialect) {
  if (glfwInit() == GLFW_FALSE) {
    return nullptr;
  }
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
  if (window == nullptr) {
    return nullptr;
  }
  auto context = std::make_unique<WindowContext>(window);
  return context->make_current() ? std::move(context) : nullptr;
}

} // namespace

Opener hidden_window() { return open; }

} // namespace gpgpu::gl
