#pragma once

#include <gpgpu/context.hpp>

#include <optional>
#include <string>
#include <vector>

namespace gpgpu::cli {

struct Verdict {
  enum class Kind { right, wrong, refused };

  Kind kind;
  double error = 0; ///< Relative for floats, and in levels for pictures.
  std::string reason{};
};

struct Checked {
  std::string name;
  std::optional<Verdict> on_floats;
  std::optional<Verdict> on_pictures;
};

/// Runs the example of each operation, with its first matrix as floats and, if it holds 8-bit
/// levels, as a picture; then some work that is large or awkward enough to meet a device's limits.
std::vector<Checked> check_known_answers(const Context &gpu);

} // namespace gpgpu::cli
