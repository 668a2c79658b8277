#pragma once

#include "ops/value.hpp"

/// How bounds pass through operations, in arithmetic of `bits` significant bits. Whatever has no
/// rule here has no bounds, and so needs float32.
namespace gpgpu::ops {

Bounds bounds_of_values(std::span<const float> values, int bits);

/// Of the `Function` with this name.
Bounds bounds_of_function(std::string_view name, const std::vector<NodePtr> &inputs, int bits);

Bounds bounds_of_view(Bounds input);

/// Of values that are each one of the input's, or 0 from a border.
Bounds bounds_of_choice(Bounds input);

/// Of weighted sums, each with `count` of the `weights` in turn.
Bounds bounds_of_filter(const Bounds &input, std::span<const float> weights, Count count, int bits);

} // namespace gpgpu::ops
