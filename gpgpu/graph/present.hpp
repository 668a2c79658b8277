#pragma once

#include "graph/painter.hpp"
#include "graph/shaders.hpp"

namespace gpgpu::graph {

/// Where a picture goes in a framebuffer, whose pixels count from the bottom left.
struct Placement {
  unsigned framebuffer = 0;
  unsigned texture = 0; ///< In place of the framebuffer, if it is not 0.
  Rect clip;
  double left = 0;
  double bottom = 0;
  double scale_x = 1;
  double scale_y = 1;
};

/// Draws plain pixels, each as a rectangle.
void present(const storage::Tiles &picture, const Placement &placement, gl::Device &device,
             Painter &painter, Shaders &shaders);

} // namespace gpgpu::graph
