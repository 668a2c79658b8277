#include "ops/image/texels.hpp"

#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/image.hpp>
#include <gpgpu/rearrange.hpp>

#include <array>

namespace gpgpu::ops {

Precision texel_precision_for(const Array &picture) {
  const Value &value = picture.value();
  const bool has_floats = value.engine->capabilities().has_plain_floats();
  const bool is_shallow = value.meaning.is_picture() && value.meaning.info.depth == 8;
  return value.node->precision() == Precision::byte || (is_shallow && !has_floats)
             ? Precision::texel
             : Precision::full;
}

NodePtr to_texels(const Array &picture, Precision precision) {
  constexpr std::array as_rgba{"vec4(a.xxx, 1.0)", "a.xxxy", "vec4(a.xyz, 1.0)", "a"};
  Engine &engine = *picture.value().engine;
  const NodePtr upturned = natural(flip(as_picture(picture), 0).value());
  const Grid &grid = upturned->grid();
  const NodePtr pixels =
      grid.has_pixels() ? upturned : first_channel(engine, "grey", upturned, lanes);
  Bounds bounds = upturned->bounds();
  bounds.high = std::max(bounds.high, 1.0);
  return apply(engine, {grid.rows, grid.columns, lanes},
               {"to texels", as_rgba.at(grid.channels - 1)}, {pixels}, precision, bounds);
}

Array from_texels(const std::shared_ptr<Engine> &engine, const NodePtr &texels, int channels,
                  const PictureInfo &info) {
  const Grid &grid = texels->grid();
  const NodePtr upright =
      natural(flip(Array({engine, {grid.rows, grid.columns, lanes}, texels}), 0).value());
  const NodePtr pixels =
      apply(*engine, {grid.rows, grid.columns, channels}, {"from texels", "a"}, {upright},
            texels->precision() == Precision::texel ? Precision::byte : Precision::full,
            upright->bounds());
  return as_picture(Array({engine, {grid.rows, grid.columns, channels}, pixels}), info);
}

} // namespace gpgpu::ops
