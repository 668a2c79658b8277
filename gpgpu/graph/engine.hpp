#pragma once

#include "graph/node.hpp"
#include "graph/painter.hpp"
#include "graph/shaders.hpp"

#include <gpgpu/device.hpp>

namespace gpgpu::graph {

/// What a `Context` and its arrays share. It outlives every node that it makes.
class Engine {
public:
  explicit Engine(const Options &options);

  [[nodiscard]] gl::Device &device() { return *device_; }
  [[nodiscard]] const Capabilities &capabilities() const { return device_->capabilities(); }
  [[nodiscard]] const shader::Library &library() const { return shaders_.library(); }
  [[nodiscard]] DeviceInfo info() const;

  /// Stores row-major elements: floats, or one byte each.
  NodePtr upload(const Grid &grid, Precision precision, std::span<const std::byte> elements);
  /// Records work. Where too much is pending behind the inputs, they are evaluated first.
  NodePtr add(const Grid &grid, Precision precision, Node::Work work, std::vector<NodePtr> inputs);
  /// Compiles a `Custom` node, so that its errors come from the call that made it.
  void check(const Node &custom);
  /// Starts the passes that store `node`.
  void evaluate(const NodePtr &node);
  /// The reverse of `upload`, after evaluating.
  void download(const NodePtr &node, std::span<std::byte> elements);

private:
  Options options_;
  std::unique_ptr<gl::Device> device_;
  storage::Pool pool_;
  Shaders shaders_;
  Painter painter_;
};

} // namespace gpgpu::graph
