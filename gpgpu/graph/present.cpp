#include "graph/present.hpp"

#include <cmath>

namespace gpgpu::graph {
namespace {

/// The pixels of the framebuffer that some of the picture's cover on one axis, and the texture's
/// coordinates across them.
struct Cover {
  Range pixels;
  float start;
  float length;
};

Cover cover(Range texels, double origin, double scale, Range clip) {
  const double begin = origin + static_cast<double>(texels.begin) * scale;
  const double length = static_cast<double>(texels.size()) * scale;
  const Range pixels = Range{std::llround(begin), std::llround(begin + length)} & clip;
  return {pixels, static_cast<float>((static_cast<double>(pixels.begin) - begin) / length),
          static_cast<float>(static_cast<double>(pixels.size()) / length)};
}

} // namespace

void present(const storage::Tiles &picture, const Placement &placement, gl::Device &device,
             Painter &painter, Shaders &shaders) {
  for (const Rect tile : picture.all()) {
    const Cover x = cover(tile.x, placement.left, placement.scale_x, placement.clip.x);
    const Cover y = cover(tile.y, placement.bottom, placement.scale_y, placement.clip.y);
    if (x.pixels.size() == 0 || y.pixels.size() == 0) {
      continue;
    }
    const storage::Window window = picture.window(tile);
    gl::Program &program = painter.use(shaders.presenting());
    program.set("input0", *window.texture, 0);
    program.set("area", std::array{x.start, y.start, x.length, y.length});
    if (placement.texture != 0) {
      device.attach(placement.texture);
      device.draw({x.pixels, y.pixels});
    } else {
      device.draw_into(placement.framebuffer, {x.pixels, y.pixels});
    }
  }
}

} // namespace gpgpu::graph
