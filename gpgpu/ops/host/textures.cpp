#include "core/fail.hpp"
#include "gl/host_texture.hpp"
#include "ops/image/texels.hpp"

#include <gpgpu/host.hpp>
#include <gpgpu/image.hpp>

namespace gpgpu {
namespace {

Precision precision_of(const gl::HostTexture &texture, const Capabilities &capabilities) {
  if (texture.has_more_than_8_bits() && !capabilities.has_plain_floats()) {
    fail("the texture has more than 8 bits, and the device has no float textures");
  }
  return texture.has_more_than_8_bits() ? Precision::full : Precision::texel;
}

} // namespace

Array from_texture(const Context &gpu, unsigned texture, std::int64_t width, std::int64_t height,
                   Alpha alpha) {
  ops::Engine &engine = *gpu.engine();
  if (Shape{height, width, lanes}.size() == 0) {
    fail("from_texture: expected some pixels, got {} x {}", width, height);
  }
  const gl::Device::Turn turn(engine.device());
  const gl::HostTexture checked(engine.device(), texture, {width, height});
  const Format &format =
      engine.capabilities().format_for(precision_of(checked, engine.capabilities()));
  const bool is_deep = format.precision == Precision::full;
  storage::Tiles tiles(engine.pool(), {height, width, lanes}, format);
  tiles.copy_from(texture);
  const Grid grid = tiles.grid();
  const auto node = std::make_shared<graph::Node>(grid, format.precision, std::move(tiles),
                                                  std::vector<ops::NodePtr>(),
                                                  is_deep ? Bounds{} : ops::texel_bounds);
  return ops::from_texels(gpu.engine(), node, lanes, {.depth = is_deep ? 32 : 8, .alpha = alpha});
}

void to_texture(const Array &picture, unsigned texture) {
  ops::Engine &engine = *picture.value().engine;
  gl::Device &device = engine.device();
  const gl::Device::Turn turn(device);
  const Point size{as_picture(picture).shape()[1], picture.shape()[0]};
  const gl::HostTexture checked(device, texture, size);
  const ops::NodePtr texels = ops::to_texels(picture, precision_of(checked, engine.capabilities()));
  engine.present(texels, {.texture = texture, .clip = rect_of(size)});
}

void draw(const Array &picture, std::optional<Viewport> where) {
  ops::Engine &engine = *picture.value().engine;
  const gl::Device::Turn turn(engine.device());
  const gl::HostState *host = engine.device().host_state();
  if (host == nullptr) {
    fail("draw: a host's framebuffer needs a Context from Context::adopt");
  }
  const Rect over = where ? Rect{{where->x, Count{where->x} + where->width},
                                 {where->y, Count{where->y} + where->height}}
                          : host->viewport();
  const Capabilities &capabilities = engine.capabilities();
  if (over.area() == 0 || picture.size() == 0) {
    return;
  }
  const ops::NodePtr texels =
      ops::to_texels(picture, capabilities.has_plain_floats() ? ops::texel_precision_for(picture)
                                                              : Precision::texel);
  const Point size = texels->grid().cells();
  constexpr Count largest_screen = 16384;
  engine.present(texels,
                 {.framebuffer = host->framebuffer(),
                  .clip = over & rect_of({largest_screen, largest_screen}),
                  .left = static_cast<double>(over.x.begin),
                  .bottom = static_cast<double>(over.y.begin),
                  .scale_x = static_cast<double>(over.x.size()) / static_cast<double>(size.x),
                  .scale_y = static_cast<double>(over.y.size()) / static_cast<double>(size.y)});
}

} // namespace gpgpu
