#include "core/fail.hpp"
#include "gl/api.hpp"

#include <array>
#include <random>

namespace gpgpu::gl {
namespace {

/// The host makes it current, and ends it. A later context may get the same address, and its
/// objects the same names, so this one is marked with a shader that holds a random text.
class HostContext final : public NativeContext {
public:
  explicit HostContext(const Binding &binding) : binding_(binding) {
    load_api();
    mark_ = glCreateShader(GL_VERTEX_SHADER);
    const char *text = text_.c_str();
    glShaderSource(mark_, 1, &text, nullptr);
  }

  ~HostContext() override {
    if (owner().is_here() && is_current()) {
      glDeleteShader(mark_);
    }
  }

  [[nodiscard]] bool is_current() const noexcept override {
    std::array<char, 16> text{};
    if (current_binding().context == binding_.context && glIsShader(mark_) == GL_TRUE) {
      glGetShaderSource(mark_, text.size(), nullptr, text.data());
    }
    return text_ == text.data();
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
  std::string text_ = fmt::format("// {:x}", std::random_device()());
  GLuint mark_ = 0;
};

} // namespace

Opener host_context() {
  const Binding binding = current_binding();
  if (binding.context == nullptr) {
    fail("adopt: no OpenGL context is current on this thread");
  }
  return [binding](Dialect) { return std::make_unique<HostContext>(binding); };
}

} // namespace gpgpu::gl
