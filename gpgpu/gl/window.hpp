#pragma once

#include "core/rect.hpp"

#include <chrono>
#include <string>

namespace gpgpu::gl {

/// In pixels of a framebuffer, from its top left corner.
struct Position {
  double x = 0;
  double y = 0;
};

/// What the user has done since the last look.
struct Activity {
  std::string typed; ///< ASCII. The right arrow is a full stop.
  double scrolled = 0;
  Position dragged;
  Position pointer;
  bool needs_redraw = false;
  bool wants_to_close = false;
};

/// The window that a context draws into as framebuffer 0.
class Window {
public:
  Window() = default;
  Window(const Window &) = delete;
  Window &operator=(const Window &) = delete;
  virtual ~Window() = default;

  /// As large as `size`, if the screen allows.
  virtual void show(const std::string &title, Point size) = 0;
  virtual void hide() = 0;
  [[nodiscard]] virtual Point size() const = 0;
  /// Returns as soon as something happens.
  virtual Activity wait(std::chrono::duration<double> at_most) = 0;
  virtual void swap() = 0;
};

} // namespace gpgpu::gl
