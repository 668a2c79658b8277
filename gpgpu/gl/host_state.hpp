#pragma once

#include "core/rect.hpp"
#include "gl/native_context.hpp"

#include <array>
#include <optional>

namespace gpgpu::gl {

struct Functions;

/// All of a host's state that could change our results, or that our work changes.
class HostState {
public:
  /// Finds which settings the current context has.
  HostState(const NativeContext &context, const Functions &functions,
            const Capabilities &capabilities);

  /// Remembers the host's values, and puts harmless ones in their place.
  void set_aside();
  void restore();

  /// What the host had when its state was set aside.
  [[nodiscard]] unsigned framebuffer() const { return framebuffer_; }
  [[nodiscard]] Rect viewport() const { return viewport_; }

  using Values = std::array<double, 8>;

  struct Setting {
    std::function<Values()> get;
    std::function<void(const Values &)> set;
    /// None where we set it ourselves before it matters.
    std::optional<Values> harmless = Values{};
    Values hosts{};
  };

private:
  std::vector<Setting> settings_;
  unsigned framebuffer_ = 0;
  Rect viewport_;
};

} // namespace gpgpu::gl
