#include "gl/native_context.hpp"

#include "core/fail.hpp"

namespace gpgpu::gl {
namespace {

/// The host makes it current, and ends it.
class HostContext final : public NativeContext {
public:
  explicit HostContext(const Binding &binding) : binding_(binding) {}

  [[nodiscard]] bool is_current() const noexcept override {
    return current_binding().context == binding_.context;
  }
  bool make_current() noexcept override { return false; }
  void release() noexcept override {}
  [[nodiscard]] std::string_view interface() const override { return binding_.interface; }
  [[nodiscard]] Address address_of(const char *name) const override {
    return binding_.address_of(name);
  }
  [[nodiscard]] bool is_adopted() const override { return true; }

private:
  Binding binding_;
};

} // namespace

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

Opener host_context() {
  const Binding binding = current_binding();
  if (binding.context == nullptr) {
    fail("adopt: no OpenGL context is current on this thread");
  }
  return [binding](Dialect) { return std::make_unique<HostContext>(binding); };
}

} // namespace gpgpu::gl
