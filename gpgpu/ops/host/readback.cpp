#include "core/fail.hpp"
#include "gl/fence.hpp"
#include "ops/value.hpp"

#include <gpgpu/job.hpp>

namespace gpgpu {

struct Readback::State {
  Array copy; ///< It can be read, but not drawn from.
  std::unique_ptr<gl::Fence> fence{};

  State() = default;
  State(const State &) = delete;
  State &operator=(const State &) = delete;
  ~State() {
    if (fence) {
      copy.value().engine->discard(std::move(fence));
    }
  }
};

Readback::Readback(const Array &x) : state_(std::make_shared<State>()) {
  const ops::Value value = x.eval().value();
  gl::Device &device = value.engine->device();
  state_->copy = x;
  if (device.capabilities().dialect != Dialect::gl33 || x.size() == 0) {
    return;
  }
  state_->copy = value.changed(value.shape, [](const ops::NodePtr &part) {
    return std::make_shared<graph::Node>(part->grid(), part->precision(),
                                         part->as<storage::Tiles>()->in_buffers());
  });
  state_->fence = std::make_unique<gl::Fence>(device);
}

bool Readback::is_ready() const { return !state_->fence || state_->fence->is_passed(); }

void Readback::read(std::span<float> out) const { state_->copy.read(out); }

void Readback::read(std::span<std::uint8_t> out) const {
  const ops::Value &value = state_->copy.value();
  if (value.node->precision() != Precision::byte || value.meaning.is_levels()) {
    fail("Readback: expected an array of 8 bits for reading levels; give it quantize(x, 8)");
  }
  state_->copy.read(out);
}

} // namespace gpgpu
