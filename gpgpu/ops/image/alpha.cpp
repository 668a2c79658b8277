#include "ops/image/alpha.hpp"

#include "ops/layout.hpp"
#include "ops/nodes.hpp"

namespace gpgpu::ops {
namespace {

NodePtr by_channels(Engine &engine, const char *name, const char *grey, const char *colour,
                    const std::vector<NodePtr> &inputs) {
  const Grid &grid = inputs[0]->grid();
  return apply(engine, grid, {name, grid.channels == 2 ? grey : colour}, inputs);
}

} // namespace

NodePtr with_alpha_of(Engine &engine, const NodePtr &colours, const NodePtr &alpha) {
  return by_channels(engine, "keep alpha", "vec4(a.x, b.yyy)", "vec4(a.xyz, b.w)",
                     {colours, alpha});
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
