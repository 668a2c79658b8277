#pragma once

#include "graph/node.hpp"
#include "graph/shaders.hpp"

namespace gpgpu::graph {

/// A fused pass that fits the device.
struct Pass {
  shading::Recipe recipe;
  /// The node behind each step. Those behind a Load must be stored before the pass runs.
  std::vector<NodePtr> nodes;
  /// For each Load of a pending node, why it has not joined.
  std::vector<std::string_view> cuts;
  Shaders::Pointer shader;
  /// A faster shader for the interior, where that is worth compiling.
  Shaders::Pointer interior_shader{};
};

/// A sum that is too long for one pass.
struct TooLong {
  NodePtr node;
};

/// The pass that gives `root`, with as much of the pending work before it as may join. It changes
/// no node and calls no GL.
std::variant<Pass, TooLong> plan(const NodePtr &root, const Capabilities &capabilities,
                                 Shaders &shaders, bool fuse);

/// Turns a sum into the combination of two shorter ones.
void split(Node &sum);

} // namespace gpgpu::graph
