#pragma once

#include "graph/painter.hpp"
#include "graph/planner.hpp"
#include "graph/present.hpp"
#include "graph/record.hpp"

#include <gpgpu/device.hpp>

namespace gpgpu::graph {

/// One device with its textures and programs. Whatever it cannot do right, it refuses with `Unfit`.
class Backend {
public:
  Backend(std::unique_ptr<gl::Device> device, const Options &options, const Observer &observer);

  [[nodiscard]] gl::Device &device() { return *device_; }
  [[nodiscard]] storage::Pool &pool() { return pool_; }
  [[nodiscard]] const shading::Library &library() const { return shaders_.library(); }

  [[nodiscard]] Painter &painter() { return painter_; }
  [[nodiscard]] Shaders &shaders() { return shaders_; }
  [[nodiscard]] const Observer &observer() const { return observer_; }

  void expect_fit(const Node &node, bool is_result) const;
  [[nodiscard]] std::variant<Pass, TooLong> plan(const NodePtr &root) {
    return graph::plan(root, device_->capabilities(), shaders_, fuse_);
  }
  /// The same values on this device, in the format that its passes read.
  [[nodiscard]] NodePtr here(const NodePtr &stored);
  /// Compiles a `Custom` or `Foreign` node.
  void check(const Node &node);
  /// `texels` is stored, on any device.
  void present(const NodePtr &texels, const Placement &placement);

private:
  std::unique_ptr<gl::Device> device_;
  bool fuse_;
  const Observer &observer_;
  storage::Pool pool_;
  Shaders shaders_;
  Painter painter_;
};

} // namespace gpgpu::graph
