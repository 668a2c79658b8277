#pragma once

#include "core/capabilities.hpp"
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

  /// False where the window system refuses.
  [[nodiscard]] virtual bool make_current() noexcept = 0;
  [[nodiscard]] virtual std::string_view interface() const = 0;
  [[nodiscard]] virtual Address address_of(const char *function) const = 0;
  /// Whether GL's robustness extension tells of a reset of the device.
  [[nodiscard]] virtual bool reports_resets() const { return false; }
  /// Null unless it has one of its own.
  [[nodiscard]] virtual Window *window() { return nullptr; }
};

/// One way to reach a device. Gives null where that offers no context of the dialect.
using Opener = std::function<std::unique_ptr<NativeContext>(Dialect)>;

/// EGL's devices, hardware first.
std::vector<Opener> egl_devices();

/// A hidden GLFW window on the display.
Opener hidden_window();

} // namespace gpgpu::gl
