#pragma once

#include "ops/image/stencil.hpp"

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

/// `weights` centred on each of `length` outputs; an even number of them reaches further back.
Taps centred(std::vector<float> weights, Count length);

/// Filters down the columns, then along the rows.
NodePtr separable(const Source &source, const Taps &down, const Taps &across);

} // namespace gpgpu::ops
