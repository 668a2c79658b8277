#pragma once

#include "core/rect.hpp"

#include <gpgpu/border.hpp>

#include <string_view>

namespace gpgpu {

/// The positions on an axis of `length` that reads of `wanted` touch under a border rule. Never
/// empty, so that there is always a texel to bind. glsl/kernels/border.glsl applies the rules.
Range touched(Range wanted, Count length, Border border);

std::string_view name_of(Border border);

} // namespace gpgpu
