#include "core/fail.hpp"
#include "gl/host_texture.hpp"
#include "ops/image/texels.hpp"

#include <gpgpu/host.hpp>
#include <gpgpu/image.hpp>

namespace gpgpu {
namespace {

void stretch(ops::Engine &engine, const ops::NodePtr &texels, unsigned framebuffer, Rect over) {
  const Point size = texels->grid().cells();
  engine.present(texels,
                 {.framebuffer = framebuffer,
                  .clip = over,
                  .left = static_cast<double>(over.x.begin),
                  .bottom = static_cast<double>(over.y.begin),
                  .scale_x = static_cast<double>(over.x.size()) / static_cast<double>(size.x),
                  .scale_y = static_cast<double>(over.y.size()) / static_cast<double>(size.y)});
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
  const bool is_deep = checked.has_more_than_8_bits();
  if (is_deep && &engine.capabilities().format_for(Precision::full) != &formats::floats) {
    fail("from_texture: texture {} has more than 8 bits, and the device has no float textures",
         texture);
  }
  const Format &format = is_deep ? formats::floats : formats::texels;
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
  const bool has_floats = &engine.capabilities().format_for(Precision::full) == &formats::floats;
  if (checked.has_more_than_8_bits() && !has_floats) {
    fail("to_texture: texture {} has more than 8 bits, and the device has no float textures",
         texture);
  }
  const ops::NodePtr texels =
      ops::to_texels(picture, checked.has_more_than_8_bits() ? Precision::full : Precision::texel);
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
  const bool has_floats = &engine.capabilities().format_for(Precision::full) == &formats::floats;
  if (over.area() > 0 && picture.size() > 0) {
    stretch(
        engine,
        ops::to_texels(picture, has_floats ? ops::texel_precision_for(picture) : Precision::texel),
        host->framebuffer(), over);
  }
}

} // namespace gpgpu
