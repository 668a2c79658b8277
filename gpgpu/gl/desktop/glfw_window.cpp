#include "gl/desktop/glfw_window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <utility>

namespace gpgpu::gl {

GlfwWindow::GlfwWindow(GLFWwindow *window) : window_(window) {
  glfwSetWindowUserPointer(window_, this);
  glfwSetCharCallback(window_, [](GLFWwindow *from, unsigned character) {
    of(from).activity_.typed += character < 128 ? static_cast<char>(character) : '?';
  });
  glfwSetKeyCallback(window_, [](GLFWwindow *from, int key, int, int action, int) {
    Activity &activity = of(from).activity_;
    activity.typed += action != GLFW_RELEASE && key == GLFW_KEY_RIGHT ? "." : "";
    activity.wants_to_close = activity.wants_to_close || key == GLFW_KEY_ESCAPE;
  });
  glfwSetScrollCallback(
      window_, [](GLFWwindow *from, double, double up) { of(from).activity_.scrolled += up; });
  glfwSetCursorPosCallback(
      window_, [](GLFWwindow *from, double x, double y) { of(from).move_pointer(x, y); });
  glfwSetWindowRefreshCallback(window_,
                               [](GLFWwindow *from) { of(from).activity_.needs_redraw = true; });
  glfwSetFramebufferSizeCallback(
      window_, [](GLFWwindow *from, int, int) { of(from).activity_.needs_redraw = true; });
  glfwSetWindowCloseCallback(window_,
                             [](GLFWwindow *from) { of(from).activity_.wants_to_close = true; });
}

GlfwWindow::~GlfwWindow() { glfwDestroyWindow(window_); }

GlfwWindow &GlfwWindow::of(GLFWwindow *window) {
  return *static_cast<GlfwWindow *>(glfwGetWindowUserPointer(window));
}

void GlfwWindow::move_pointer(double x, double y) {
  int width = 0;
  glfwGetWindowSize(window_, &width, nullptr);
  const double density = static_cast<double>(size().x) / std::max(width, 1);
  const Position now{x * density, y * density};
  if (glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
    activity_.dragged.x += now.x - activity_.pointer.x;
    activity_.dragged.y += now.y - activity_.pointer.y;
  }
  activity_.pointer = now;
  activity_.needs_redraw = true;
}

void GlfwWindow::show(const std::string &title, Point size) {
  if (GLFWmonitor *monitor = glfwGetPrimaryMonitor()) {
    const GLFWvidmode &screen = *glfwGetVideoMode(monitor);
    size = {std::min<Count>(size.x, screen.width * 9 / 10),
            std::min<Count>(size.y, screen.height * 9 / 10)};
  }
  activity_ = {};
  glfwSetWindowTitle(window_, title.c_str());
  glfwSetWindowSize(window_, static_cast<int>(size.x), static_cast<int>(size.y));
  glfwShowWindow(window_);
}

void GlfwWindow::hide() { glfwHideWindow(window_); }

Point GlfwWindow::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_, &width, &height);
  return {width, height};
}

Activity GlfwWindow::wait(std::chrono::duration<double> at_most) {
  glfwWaitEventsTimeout(std::max(at_most.count(), 0.0));
  Activity next;
  next.pointer = activity_.pointer;
  return std::exchange(activity_, next);
}

void GlfwWindow::swap() { glfwSwapBuffers(window_); }

} // namespace gpgpu::gl
