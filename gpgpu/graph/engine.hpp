#pragma once

#include "graph/backend.hpp"

namespace gpgpu::graph {

/// What a `Context` and its arrays share: the device, and the software renderer for work that the
/// device cannot do right. It outlives every node that it makes.
class Engine {
public:
  explicit Engine(const Options &options);

  [[nodiscard]] const Capabilities &capabilities() const { return main_->device().capabilities(); }
  [[nodiscard]] const shading::Library &library() const { return main_->library(); }
  [[nodiscard]] DeviceInfo info() const;
  [[nodiscard]] Counters counters() const;

  /// Stores row-major elements exactly: floats, or one byte each.
  NodePtr upload(const Grid &grid, Precision precision, std::span<const std::byte> elements,
                 const Bounds &bounds);
  /// Records work. Where too much is pending behind the inputs, they are evaluated first.
  NodePtr add(const Grid &grid, Precision precision, Node::Work work, std::vector<NodePtr> inputs,
              const Bounds &bounds = {});
  /// Compiles a `Custom` or `Foreign` node, so that its errors come from the call that made it.
  void check(const Node &node);
  /// Starts the passes that store `node`.
  void evaluate(const NodePtr &node, std::string_view why = "its result was asked for");
  /// Evaluates a picture of plain texels, and draws it into a framebuffer.
  void present(const NodePtr &texels, const Placement &placement);
  /// While there is an observer, each pass is waited for and timed.
  void observe(Observer observer) { observer_ = std::move(observer); }
  [[nodiscard]] gl::Device &device() { return main_->device(); }
  void finish();
  void trim();

  /// Both evaluate first. Only a node of `Precision::byte` has levels.
  void download(const NodePtr &node, std::span<float> values);
  void download(const NodePtr &node, std::span<std::uint8_t> levels);

private:
  void on_a_fit_backend(const std::function<void(Backend &)> &work);

  Options options_;
  Observer observer_;
  std::unique_ptr<Backend> main_;
  std::unique_ptr<Backend> software_;
};

} // namespace gpgpu::graph
