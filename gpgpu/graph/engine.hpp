#pragma once

#include "core/finally.hpp"
#include "graph/executor.hpp"

#include <mutex>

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
  /// While `work` runs, far longer chains stay pending.
  template <class Work> auto deferring(Work work) {
    const Finally as_before([this, before = std::exchange(defers_, true)] { defers_ = before; });
    return work();
  }
  /// Compiles a `Custom` or `Foreign` node, so that its errors come from the call that made it.
  void check(const Node &node);
  /// Starts the passes that store `node`.
  void evaluate(const NodePtr &node, std::string_view why = "its result was asked for");
  /// The same for a while. `executor` carries the work from one call to the next; true when done.
  bool advance(std::unique_ptr<Executor> &executor, const NodePtr &node,
               std::optional<Seconds> budget, std::string_view why = "its result was asked for");
  /// Evaluates a picture of plain texels, and draws it into a framebuffer.
  void present(const NodePtr &texels, const Placement &placement);
  /// While there is an observer, each pass is waited for and timed.
  void observe(Observer observer) { observer_ = std::move(observer); }
  [[nodiscard]] gl::Device &device() { return main_->device(); }
  [[nodiscard]] storage::Pool &pool() { return main_->pool(); }
  void expect_owner() const { owner_.expect_here(); }
  /// Lets go of what holds nodes or textures. Another thread leaves that to the owner's next call.
  void discard(std::shared_ptr<void> holder);
  void finish();
  void trim();

  /// Both evaluate first. Only a node of `Precision::byte` has levels.
  void download(const NodePtr &node, std::span<float> values);
  void download(const NodePtr &node, std::span<std::uint8_t> levels);

private:
  void on_a_fit_backend(const std::function<void(Backend &)> &work);

  /// Checks the thread, and frees what others have discarded.
  void enter();

  Owner owner_;
  Options options_;
  Observer observer_;
  bool defers_ = false;
  std::unique_ptr<Backend> main_;
  std::unique_ptr<Backend> software_;
  std::mutex discarding_;
  std::vector<std::shared_ptr<void>> discarded_;
};

} // namespace gpgpu::graph
