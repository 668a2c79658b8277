#pragma once

#include "ops/value.hpp"

#include <gpgpu/kernel.hpp>

namespace gpgpu::ops {

/// A kernel's GLSL, in which each input goes by its `shading::user_name`.
struct KernelText {
  std::string name;
  std::string functions;
  /// Statements that see `i`, `j`, `k` and `shape`, and end in `return result(...);`.
  std::string body;
  bool loops = false;
  /// The body does not use `k`, so that it gives all channels of a pixel at once.
  bool whole_pixels = false;
};

/// The names of the indices of a result with this many axes.
std::vector<std::string> index_names(int axes);

/// Surrounds the text with its indices and the accessors of its inputs, and compiles it.
Array kernel_node(const std::shared_ptr<Engine> &engine, const KernelText &text, const Shape &shape,
                  const Inputs &inputs, const KernelOptions &options);

} // namespace gpgpu::ops
