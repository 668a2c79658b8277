#pragma once

#include "ops/value.hpp"

#include <gpgpu/border.hpp>

namespace gpgpu::ops {

/// A filter along one axis: output n is a weighted sum of `count` inputs, from the one at
/// ceil(step * n + start).
struct Taps {
  Count outputs = 0;
  double step = 1;
  double start = 0;
  Count count = 1;
  /// `count` weights that all outputs share, which needs a whole `step`; or those of each in turn.
  std::vector<float> weights{1};

  [[nodiscard]] bool shares_weights() const { return std::ssize(weights) == count; }
  [[nodiscard]] Count first(Count output) const;
};

/// Throws unless `x` is a real matrix or picture with some pixels.
void expect_image(std::string_view operation, const Array &x);

/// Filters down the columns, then along the rows, with colours weighted by alpha.
Array separable(std::string_view operation, const Array &x, const Taps &down, const Taps &across,
                Border border);

} // namespace gpgpu::ops
