#pragma once

#include "cli/run/ranks.hpp"
#include "cli/run/stack.hpp"

namespace gpgpu::cli {

/// What one rank has done, or all of them.
struct Tally {
  std::size_t files = 0;
  std::vector<std::string> failures;
};

/// Brings all ranks' tallies, and their parts of `stack` if there is one, to rank 0, which says
/// what each did. The others get nothing.
std::optional<Tally> collect(Ranks &ranks, const Context &gpu, const Tally &own,
                             std::optional<Stack> &stack);

} // namespace gpgpu::cli
