#pragma once

#include "ops/image/filtered.hpp"

#include <gpgpu/geometry.hpp>

namespace gpgpu::ops {

/// `source` at the column and row in the first two channels of each of `positions`.
NodePtr resampled(const Source &source, const NodePtr &positions, Filter filter);

} // namespace gpgpu::ops
