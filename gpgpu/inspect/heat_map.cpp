#include "core/fail.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/inspect.hpp>

namespace gpgpu {

Array heat_map(const Array &x, const Operand &low, const Operand &high) {
  if (x.shape().axes() != 2) {
    fail("heat_map: expected a matrix, got shape {}", x.shape());
  }
  const Array above = as_numbers(x) - low;
  const Array t = clip(above / (above - (as_numbers(x) - high)), 0, 1).eval();
  // Each channel rises in its turn, so the lightness grows all the way. report.html has them too.
  return as_picture(stack({clip(0.05F + 1.5F * t, 0, 1), 0.02F + 0.96F * t * t,
                           0.15F + t * (2.4F + t * (-6.2F + 4.4F * t))},
                          2),
                    {});
}

} // namespace gpgpu
