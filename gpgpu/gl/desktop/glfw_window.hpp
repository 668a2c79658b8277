#pragma once

#include "gl/window.hpp"

struct GLFWwindow;

namespace gpgpu::gl {

/// Owns a window of GLFW's, and collects its events.
class GlfwWindow final : public Window {
public:
  explicit GlfwWindow(GLFWwindow *window);
  ~GlfwWindow() override;

  [[nodiscard]] GLFWwindow *handle() const { return window_; }
  void show(const std::string &title, Point size) override;
  void hide() override;
  [[nodiscard]] Point size() const override;
  Activity wait(std::chrono::duration<double> at_most) override;
  void swap() override;

private:
  static GlfwWindow &of(GLFWwindow *window);
  void move_pointer(double x, double y);

  GLFWwindow *window_;
  Activity activity_;
};

} // namespace gpgpu::gl
