#pragma once

#include "ops/value.hpp"

/// Connected regions of a matrix of 0s and 1s.
namespace gpgpu::ops {

/// 1 in the regions of `mask`, with 8 neighbours, that hold a 1 of `seeds`. Each seed is in the
/// mask.
Array regions_with(const Array &mask, const Array &seeds);

} // namespace gpgpu::ops
