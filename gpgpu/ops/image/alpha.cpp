#include "ops/image/alpha.hpp"

#include "ops/layout.hpp"
#include "ops/nodes.hpp"

namespace gpgpu::ops {
namespace {

NodePtr by_channels(Engine &engine, const char *name, const char *grey, const char *colour,
                    const std::vector<NodePtr> &inputs) {
  const Grid &grid = inputs.back()->grid();
  return apply(engine, grid, {name, grid.channels == 2 ? grey : colour}, inputs);
}

} // namespace

NodePtr with_alpha_of(Engine &engine, const NodePtr &colours, const NodePtr &alpha) {
  return by_channels(engine, "keep alpha", "vec4(a.x, b.yyy)", "vec4(a.xyz, b.w)",
                     {colours, alpha});
}

Array with_alpha(const Array &colours, const Array &alpha) {
  Value result = colours.value();
  Engine &engine = *result.engine;
  const bool is_grey = !has_pixels(result.shape);
  const NodePtr opacity = first_channel(engine, "alpha", natural(alpha.value()), is_grey ? 2 : 4);
  const NodePtr pixels =
      is_grey ? first_channel(engine, "alpha", natural(result), 2) : natural(result);
  result.node = with_alpha_of(engine, pixels, opacity);
  result.shape = {result.shape[0], result.shape[1], opacity->grid().channels};
  result.meaning.info.alpha = Alpha::straight;
  return Array(std::move(result));
}

Array with_alpha_like(const Array &x, const Array &colours) {
  return x.value().has_alpha() ? with_alpha(colours, alpha_of(x)) : colours;
}

Array alpha_of(const Array &x) {
  const Value &value = x.value();
  return value.changed({x.shape()[0], x.shape()[1]}, [&](const NodePtr &) {
    return channel_of(*value.engine, natural(value), static_cast<int>(x.shape()[2]) - 1);
  });
}

Value without_alpha(const Value &x) {
  if (!x.has_alpha()) {
    return x;
  }
  Value colours = x;
  colours.meaning.info.alpha = Alpha::none;
  if (x.shape[2] == 4) {
    colours.shape = {x.shape[0], x.shape[1], 3};
    colours.node = apply(*x.engine, {x.shape[0], x.shape[1], 3}, {"colours", "a"}, {natural(x)},
                         x.node->precision());
  } else {
    colours.shape = {x.shape[0], x.shape[1]};
    colours.node = first_channel(*x.engine, "grey", natural(x), 1);
  }
  return colours;
}

Value flattened_on_white(const Value &x) {
  Value flat = x;
  flat.node =
      by_channels(*x.engine, "flatten", "1.0 + (clamp(a, 0.0, 1.0) - 1.0) * clamp(a.y, 0.0, 1.0)",
                  "1.0 + (clamp(a, 0.0, 1.0) - 1.0) * clamp(a.w, 0.0, 1.0)", {natural(x)});
  return without_alpha(flat);
}

NodePtr premultiplied(Engine &engine, const NodePtr &node) {
  return by_channels(engine, "weight by alpha", "vec4(a.x * a.y, a.yyy)", "vec4(a.xyz * a.w, a.w)",
                     {node});
}

NodePtr unpremultiplied(Engine &engine, const NodePtr &node) {
  return by_channels(engine, "divide by alpha", "vec4(unweighted(a, a.y).x, a.yyy)",
                     "vec4(unweighted(a, a.w).xyz, a.w)", {node});
}

} // namespace gpgpu::ops
