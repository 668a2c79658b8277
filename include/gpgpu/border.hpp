#pragma once

namespace gpgpu {

/// What a read outside an array gives, shown for the row `a b c`.
enum class Border {
  edge,    ///< `a a | a b c | c c`
  zero,    ///< `0 0 | a b c | 0 0`
  reflect, ///< `c b | a b c | b a`
  wrap,    ///< `b c | a b c | a b`
};

} // namespace gpgpu
