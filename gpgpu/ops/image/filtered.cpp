#include "ops/image/filtered.hpp"

#include "core/fail.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"

#include <gpgpu/geometry.hpp>

namespace gpgpu::ops {
namespace {

/// Whether `node` is a few short element-wise steps on one stored array. Computing those at each
/// tap costs less than storing their result as floats.
bool is_cheap(const Engine &engine, const NodePtr &node) {
  int instructions_left = node->sources() == 1 && engine.capabilities().float_textures ? 16 : 0;
  std::vector<const graph::Node *> open{node.get()};
  while (!open.empty() && instructions_left > 0) {
    const graph::Node &next = *open.back();
    open.pop_back();
    if (const auto *step = next.as<shading::Apply>();
        step != nullptr && step->function->parameters.empty()) {
      instructions_left -=
          1 + engine.library().cost_of_expression(step->function->glsl).instructions;
      for (const NodePtr &input : next.inputs()) {
        open.push_back(input.get());
      }
    } else if (!next.inputs().empty()) {
      return false;
    }
  }
  return instructions_left > 0;
}

} // namespace

void expect_image(std::string_view operation, const Array &x) {
  expect_real(operation, x);
  if (!is_picture_shape(x.shape()) || x.size() == 0) {
    fail("{}: expected height x width, perhaps x 1 to 4 channels, and not empty, got shape {}",
         operation, x.shape());
  }
}

void expect_radius(std::string_view operation, Count radius, Count largest) {
  if (radius < 0 || radius > largest) {
    fail("{}: expected a radius from 0 to {}, got {}", operation, largest, radius);
  }
}

Array filtered(std::string_view operation, const Array &x, Surroundings surroundings,
               const std::function<NodePtr(const Source &)> &filter) {
  expect_image(operation, x);
  Value result = x.value();
  Engine &engine = *result.engine;
  const Count radius = surroundings.radius;
  const bool is_padded =
      surroundings.border == Border::wrap && radius > 0 && !fits_one_texture(result);
  const NodePtr given = is_padded ? wrapped_around(result, {radius, radius}).node : natural(result);
  Source source{engine, operation, given, is_padded ? Border::edge : surroundings.border};
  source.is_from_bytes = given->precision() == Precision::byte;
  // Four columns to a cell take four times the border rules, and positions four times as large.
  const bool spreads_grey = !engine.capabilities().float_work && !given->grid().has_pixels();
  if (spreads_grey) {
    source.node = first_channel(engine, operation, given, 2);
  }
  const AlphaRule alpha = result.has_alpha() ? surroundings.alpha : AlphaRule::is_a_channel;
  if (alpha == AlphaRule::weighs || alpha == AlphaRule::weighs_and_is_kept) {
    source.node = premultiplied(engine, given);
    source.absorbs = 1;
  }
  if (given->depth() > 0 && is_cheap(engine, given)) {
    source.absorbs = shading::Kernel::absorbs_all;
  }
  result.node = filter(source);
  if (spreads_grey) {
    result.node = channel_of(engine, result.node, 0, 1);
  }
  if (alpha != AlphaRule::is_a_channel) {
    result.node = alpha == AlphaRule::weighs ? unpremultiplied(engine, result.node)
                                             : with_alpha_of(engine, result.node, given);
  }
  const Grid &grid = result.node->grid();
  result.shape = x.shape().axes() == 2 ? Shape{grid.rows, grid.columns}
                                       : Shape{grid.rows, grid.columns, x.shape()[2]};
  const Array whole(std::move(result));
  return is_padded ? crop(whole, radius, radius, x.shape()[1], x.shape()[0]) : whole;
}

} // namespace gpgpu::ops
