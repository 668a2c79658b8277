#pragma once

#include "ops/bounds.hpp"
#include "ops/value.hpp"

/// Short ways to make the common kinds of node.
namespace gpgpu::ops {

inline NodePtr constant(Engine &engine, const Grid &grid, float value) {
  return engine.add(grid, Precision::full, shading::Constant{value}, {},
                    bounds_of_values({&value, 1}, engine.capabilities().precision_bits));
}

inline NodePtr apply(Engine &engine, const Grid &grid, shading::Function function,
                     std::vector<NodePtr> inputs, Precision precision, const Bounds &bounds) {
  return engine.add(grid, precision,
                    shading::Apply{std::make_shared<shading::Function>(std::move(function))},
                    std::move(inputs), bounds);
}

/// With the bounds that the function's rule in bounds.cpp gives.
inline NodePtr apply(Engine &engine, const Grid &grid, shading::Function function,
                     std::vector<NodePtr> inputs, Precision precision = Precision::full) {
  const Bounds bounds =
      bounds_of_function(function.name, inputs, engine.capabilities().precision_bits);
  if (bounds.values == Bounds::Values::truths && !engine.capabilities().float_work) {
    precision = Precision::byte; // Fixed point has no exact 1.
  }
  return ops::apply(engine, grid, std::move(function), std::move(inputs), precision, bounds);
}

inline NodePtr fold(Engine &engine, const Grid &grid, shading::Kernel kernel, Count terms,
                    std::vector<NodePtr> inputs, Precision precision = Precision::full,
                    const Bounds &bounds = {}) {
  kernel.loops = kernel.loops && engine.capabilities().loops == Loops::any;
  return engine.add(grid, precision,
                    shading::Fold{std::make_shared<shading::Kernel>(std::move(kernel)), {0, terms}},
                    std::move(inputs), bounds);
}

inline NodePtr custom(Engine &engine, const Grid &grid, graph::Custom pass,
                      std::vector<NodePtr> inputs, const Bounds &bounds = {}) {
  return engine.add(grid, Precision::full, std::move(pass), std::move(inputs), bounds);
}

inline graph::Reach same_cells() {
  return {"x", [](Rect cells) { return cells; }};
}

/// Each element is the element of `input` that `read` names.
inline NodePtr view(Engine &engine, const Grid &grid, std::string name, const shading::Read &read,
                    const NodePtr &input) {
  if (const auto *same = input->as<shading::Constant>()) {
    return constant(engine, grid, same->value);
  }
  return fold(engine, grid, {.name = std::move(name), .reads = {read}}, 1, {input},
              input->precision(), bounds_of_view(input->bounds()));
}

} // namespace gpgpu::ops
