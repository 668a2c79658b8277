#pragma once

#include "core/stopwatch.hpp"
#include "graph/node.hpp"
#include "graph/shaders.hpp"

namespace gpgpu::graph {

/// A pass that has just been drawn and waited for.
struct Record {
  std::vector<std::string> operations;
  std::string_view cut;
  std::vector<NodePtr> inputs;
  NodePtr output;
  Shaders::Pointer shader;
  int targets = 1;
  Count draws = 0;
  Seconds compile{};
  Seconds draw{};
};

using Observer = std::function<void(const Record &)>;

} // namespace gpgpu::graph
