#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace gpgpu::ops {
namespace {

using Values = std::vector<Value>;

template <class Test> const Value *first_where(const Values &values, Test test) {
  const auto found = std::find_if(values.begin(), values.end(), test);
  return found == values.end() ? nullptr : &*found;
}

/// Among pictures, a height x width operand applies to each channel.
void spread_over_channels(Values &values) {
  const Value *colour = first_where(values, [](const Value &x) { return has_pixels(x.shape); });
  if (colour == nullptr) {
    return;
  }
  const Shape plane{colour->shape[0], colour->shape[1]};
  for (Value &x : values) {
    if (x.shape.axes() == 2 &&
        (x.meaning.is_picture() || broadcast_shape(x.shape, plane) == plane)) {
      x.shape = {x.shape[0], x.shape[1], 1};
    }
  }
}

bool has_three_colours(const Value &x) { return x.shape.axes() > 0 && x.shape[-1] == 3; }

/// Grey with alpha turns into colour when it meets colour.
void widen_grey_with_alpha(Values &values) {
  const auto is_colour = [](const Value &x) {
    return has_three_colours(x) || (x.has_alpha() && x.shape[2] == 4);
  };
  if (first_where(values, is_colour) == nullptr) {
    return;
  }
  for (Value &x : values) {
    if (x.has_alpha() && x.shape[2] == 2) {
      x.node =
          apply(*x.engine, {x.shape[0], x.shape[1], 4}, {"grey as colour", "a.xxxy"}, {natural(x)});
      x.shape = {x.shape[0], x.shape[1], 4};
    }
  }
}

/// Beside a picture with alpha, three colours count as four channels, of which the last is unused.
Shape with_last(const Shape &shape, Count length) {
  return with_length(shape, shape.axes() - 1, length);
}

Shape joint_shape(std::string_view operation, const Values &values,
                  const std::vector<Operand> &given, bool alpha) {
  std::optional<Shape> joint = Shape{};
  for (const Value &x : values) {
    joint =
        broadcast_shape(*joint, alpha && has_three_colours(x) ? with_last(x.shape, 4) : x.shape);
    if (!joint) {
      std::vector<Shape> shapes;
      shapes.reserve(given.size());
      for (const Operand &operand : given) {
        shapes.push_back(operand.array() != nullptr ? operand.array()->shape() : Shape{});
      }
      fail("{}: expected shapes that broadcast together, got {}", operation,
           fmt::join(shapes, " and "));
    }
  }
  return *joint;
}

/// The grid that all operands of full size are in already, if they agree and the rest are constant.
std::optional<Grid> shared_grid(const Values &values, const Shape &shape) {
  std::optional<Grid> shared;
  for (const Value &x : values) {
    if (x.node->as<shading::Constant>() == nullptr) {
      if (x.shape.size() != shape.size() || (shared && x.node->grid() != *shared)) {
        return std::nullopt;
      }
      shared = x.node->grid();
    }
  }
  return shared;
}

} // namespace

Meaning joint_meaning(std::string_view operation, const Values &values) {
  const Value *picture = first_where(values, [](const Value &x) { return x.meaning.is_picture(); });
  const Value *levels = first_where(values, [](const Value &x) { return x.meaning.is_levels(); });
  if (picture != nullptr && levels != nullptr) {
    fail("{}: one operand is a picture, from 0 to 1, and another holds {}-bit whole numbers, which "
         "may be levels or a mask; say which with as_picture(x) or as_numbers(x)",
         operation, levels->meaning.info.depth);
  }
  if (picture == nullptr && levels == nullptr) {
    return {};
  }
  Meaning joint{.kind = picture != nullptr ? Meaning::Kind::picture : Meaning::Kind::changed_levels,
                .info = (picture != nullptr ? picture : levels)->meaning.info};
  joint.info.alpha = Alpha::none;
  for (const Value &x : values) {
    if (x.meaning.kind != Meaning::Kind::numbers) {
      const PictureInfo &own = x.meaning.info;
      joint.info.depth = std::max(joint.info.depth, own.depth);
      joint.info.colour_profile =
          joint.info.colour_profile ? joint.info.colour_profile : own.colour_profile;
      joint.info.date_taken =
          joint.info.date_taken.empty() ? own.date_taken : joint.info.date_taken;
    }
  }
  return joint;
}

Array map(const shading::Function &function, const std::vector<Operand> &operands) {
  const Value &lead = leader(function.name, operands);
  Engine &engine = *lead.engine;
  Values values;
  for (const Operand &operand : operands) {
    values.push_back(operand.array() != nullptr
                         ? operand.array()->value()
                         : lead.sibling({}, constant(engine, {}, operand.number())));
  }
  Meaning meaning = joint_meaning(function.name, values);
  if (meaning.is_picture()) {
    spread_over_channels(values);
    widen_grey_with_alpha(values);
  }
  const Value *opacity = first_where(values, [](const Value &x) { return x.has_alpha(); });
  const Shape shape = joint_shape(function.name, values, operands, opacity != nullptr);
  const std::optional<Grid> shared = opacity == nullptr ? shared_grid(values, shape) : std::nullopt;
  const Grid grid = shared.value_or(grid_of(shape, engine.capabilities()));

  std::vector<NodePtr> inputs;
  for (const Value &x : values) {
    const Shape target = opacity != nullptr && has_three_colours(x) ? with_last(shape, 3) : shape;
    inputs.push_back(shared ? regrid(engine, x.node, grid)
                            : broadcast(engine, x.node, x.shape, target));
  }
  shading::Function lanewise = function;
  lanewise.is_lanewise = true;
  NodePtr result = apply(engine, grid, std::move(lanewise), inputs);
  if (opacity != nullptr) {
    result = with_alpha_of(engine, result, inputs[opacity - values.data()]);
    meaning.info.alpha = Alpha::straight;
  }
  if (meaning.is_picture() && !is_picture_shape(shape)) {
    meaning = {};
  }
  return Array({lead.engine, shape, result, nullptr, meaning});
}

} // namespace gpgpu::ops
