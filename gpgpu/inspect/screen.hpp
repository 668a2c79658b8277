#pragma once

#include "gl/window.hpp"
#include "inspect/exhibit.hpp"

#include <gpgpu/context.hpp>

#include <cmath>

namespace gpgpu::inspect {

/// Draws into a window: a picture at the user's zoom and pan, and strips of text over it.
class Screen {
public:
  Screen(const Context &gpu, gl::Window &window);

  /// Starts a frame for a picture of this size.
  void begin(Point picture);
  /// Draws it over the result's place, as far as that lies left of `right_edge`.
  void draw(Exhibit &exhibit, double right_edge = HUGE_VAL);
  void write_at_bottom(std::string_view text);
  void write_error(std::string_view text);

  /// The point under `fixed` stays there.
  void zoom_by(double factor, gl::Position fixed);
  void pan_by(gl::Position shift);
  /// Keeps the whole picture in the window, until the next zoom or pan.
  void fit() { fits_ = true; }
  [[nodiscard]] double zoom() const { return zoom_; }
  /// The pixel of a picture of this size, if it was drawn there.
  [[nodiscard]] std::optional<Point> pixel_at(gl::Position position, Point size) const;

  static constexpr Count bar_height = 30;

private:
  void place(const ops::NodePtr &texels, gl::Position corner, gl::Position extent,
             double right_edge);
  void write(std::string_view text, std::array<std::uint8_t, 3> background, bool at_top);

  const Context &gpu_;
  gl::Window &window_;
  ops::NodePtr backdrop_;
  Point picture_{1, 1};
  gl::Position corner_;
  double zoom_ = 1;
  bool fits_ = true;
};

} // namespace gpgpu::inspect
