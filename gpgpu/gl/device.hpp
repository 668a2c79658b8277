#pragma once

#include "core/capabilities.hpp"
#include "gl/handle.hpp"
#include "gl/host_state.hpp"

#include <gpgpu/device.hpp>

#include <memory>
#include <optional>
#include <span>

namespace gpgpu::gl {

struct Functions;
class Texture;

/// An open context with its one framebuffer and its one quad. Whoever enters from outside the
/// library takes a `Turn` first; all else in this layer assumes one.
class Device {
public:
  /// While one exists, the context is current and its state is ours. They nest.
  class Turn {
  public:
    explicit Turn(Device &device);
    Turn(const Turn &) = delete;
    Turn &operator=(const Turn &) = delete;
    ~Turn();

  private:
    Device &device_;
    Current current_;
  };

  /// Uses `context` as `dialect`, within `limits`. Throws if it cannot serve.
  Device(std::unique_ptr<NativeContext> context, Dialect dialect, const Capabilities &limits);
  Device(const Device &) = delete;
  Device &operator=(const Device &) = delete;
  ~Device();

  void limit_to(const Capabilities &found) { capabilities_ = capabilities_.limited_to(found); }
  [[nodiscard]] const Functions &functions() const { return *functions_; }
  [[nodiscard]] const Capabilities &capabilities() const { return capabilities_; }
  [[nodiscard]] DeviceInfo info() const;
  [[nodiscard]] Counters &counters() { return counters_; }
  [[nodiscard]] NativeContext &native() { return *context_; }
  /// Null unless the context is adopted.
  [[nodiscard]] const HostState *host_state() const { return host_state_.get(); }
  [[nodiscard]] Handle make_buffer();

  /// Makes these the textures that are drawn to; the first is also the one that is read.
  void attach(std::span<const unsigned> textures);
  void attach(unsigned texture) { attach(std::span(&texture, 1)); }
  [[nodiscard]] bool try_attach(std::span<const unsigned> textures);
  void detach();
  /// Runs the program in use over `area` of the targets, writing only `channel` if one is given.
  void draw(Rect area, std::optional<int> channel = {});
  /// The same with the quad over `quad`, of which only `area` is drawn.
  void draw_part(Rect quad, Rect area);
  /// Draws into a framebuffer other than the device's own.
  void draw_into(unsigned framebuffer, Rect area);
  /// Fills the targets with zeros.
  void clear();
  /// Hands the draws so far to the device as a job of their own, which is what watchdogs time.
  void flush();
  void finish();
  /// Throws unless what has just been waited for was really done.
  void expect_done(std::string_view doing);

private:
  void prepare_to_draw();
  void bind_own_objects();
  [[nodiscard]] bool renders(Texel texel);

  std::unique_ptr<NativeContext> context_;
  std::unique_ptr<Functions> functions_;
  bool was_reset_ = false;
  std::unique_ptr<HostState> host_state_;
  int turns_ = 0;
  std::string name_;
  std::string driver_;
  Capabilities capabilities_;
  Counters counters_;
  Handle vertex_array_;
  Handle quad_;
  Handle framebuffer_;
  std::size_t attached_ = 1;
};

} // namespace gpgpu::gl
