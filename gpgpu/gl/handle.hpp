#pragma once

#include "gl/native_context.hpp"

#include <utility>

namespace gpgpu::gl {

/// Owns one GL object. The context must outlive it.
class Handle {
public:
  using Destroy = std::function<void(unsigned id)>;

  Handle() = default;
  Handle(NativeContext &context, unsigned id, Destroy destroy)
      : context_(&context), id_(id), destroy_(std::move(destroy)) {}
  Handle(Handle &&other) noexcept { swap(other); }
  Handle &operator=(Handle &&other) noexcept {
    swap(other);
    return *this;
  }
  ~Handle() {
    // Where the context cannot be made current, the object goes when the context does.
    if (id_ == 0) {
      return;
    }
    if (const Current current{*context_}) {
      destroy_(id_);
    }
  }

  [[nodiscard]] unsigned id() const { return id_; }

private:
  void swap(Handle &other) noexcept {
    std::swap(context_, other.context_);
    std::swap(id_, other.id_);
    std::swap(destroy_, other.destroy_);
  }

  NativeContext *context_ = nullptr;
  unsigned id_ = 0;
  Destroy destroy_;
};

} // namespace gpgpu::gl
