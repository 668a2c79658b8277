#pragma once

#include "core/capabilities.hpp"
#include "core/owner.hpp"
#include "gl/window.hpp"

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace gpgpu::gl {

/// A GL context as a window system provides it.
class NativeContext {
public:
  using Address = void (*)();

  NativeContext() = default;
  NativeContext(const NativeContext &) = delete;
  NativeContext &operator=(const NativeContext &) = delete;
  virtual ~NativeContext() = default;

  [[nodiscard]] const Owner &owner() const { return owner_; }
  [[nodiscard]] virtual bool is_current() const noexcept = 0;
  /// On a thread that has no current context. False where the window system refuses.
  [[nodiscard]] virtual bool make_current() noexcept = 0;
  virtual void release() noexcept = 0;
  [[nodiscard]] virtual std::string_view interface() const = 0;
  [[nodiscard]] virtual Address address_of(const char *function) const = 0;
  /// Whether GL's robustness extension tells of a reset of the device.
  [[nodiscard]] virtual bool reports_resets() const { return false; }
  /// Whether another program made it, and keeps state in it.
  [[nodiscard]] virtual bool is_adopted() const { return false; }
  /// Such as /dev/dri/renderD128; empty if it has none.
  [[nodiscard]] virtual std::string render_node() const { return {}; }
  /// Null unless it has one of its own.
  [[nodiscard]] virtual Window *window() { return nullptr; }

private:
  Owner owner_;
};

/// Makes a context current for as long as it exists, and leaves the thread as it found it.
class Current {
public:
  explicit Current(NativeContext &context) noexcept;
  Current(const Current &) = delete;
  Current &operator=(const Current &) = delete;
  ~Current();

  /// False on another thread, after a fork, or where the window system refuses.
  explicit operator bool() const { return is_current_; }

private:
  NativeContext &context_;
  bool is_current_ = false;
  std::function<void()> resume_;
};

/// One way to reach a device. Gives null where that offers no context of the dialect.
using Opener = std::function<std::unique_ptr<NativeContext>(Dialect)>;

/// The context that is current on this thread.
Opener host_context();

// The rest is the platform's: one of egl/ and no_egl/, and one of desktop/ and gles_only/.

/// The devices that need no display, hardware first.
std::vector<Opener> egl_devices();

/// A hidden GLFW window on the display.
Opener hidden_window();

/// What a window system has current on this thread.
struct Binding {
  const void *context = nullptr;
  std::string_view interface {};
  NativeContext::Address (*address_of)(const char *) = nullptr;
  /// Releases it, and gives what makes it current again.
  std::function<void()> (*suspend)() = nullptr;
};

Binding egl_binding();
Binding window_binding();

inline Binding current_binding() {
  const Binding egl = egl_binding();
  return egl.context != nullptr ? egl : window_binding();
}

} // namespace gpgpu::gl
