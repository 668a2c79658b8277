#pragma once

#include "ops/value.hpp"

namespace gpgpu::ops {

/// How many elements of `x`, without its alpha, lie from each of the ascending `edges` up to the
/// next. A count beyond 2^24 is rounded.
Array counts_between(const Array &x, std::span<const float> edges);

} // namespace gpgpu::ops
