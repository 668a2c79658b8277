#include "gl/native_context.hpp"

namespace gpgpu::gl {
Current::Current(NativeContext &context) noexcept : context_(context) {
  if (!context.owner().is_here()) {
    return;
  }
  is_current_ = context.is_current();
  if (!is_current_ && !context.is_adopted()) {
    const Binding other = current_binding();
    resume_ = other.context != nullptr ? other.suspend() : [] {};
    is_current_ = context.make_current();
  }
}

Current::~Current() {
  if (resume_) {
    context_.release();
    resume_();
  }
}

} // namespace gpgpu::gl
