#pragma once

#include "core/capabilities.hpp"
#include "gl/handle.hpp"

#include <gpgpu/device.hpp>

#include <memory>
#include <optional>
#include <span>
#include <thread>

namespace gpgpu::gl {

struct Functions;
class Texture;

/// An open context with its one framebuffer and its one quad. Whoever enters from outside the
/// library calls `activate` first; all else in this layer assumes that it has been called.
class Device {
public:
  /// Uses `context` as `dialect`, within `limits`. Throws if it cannot serve.
  Device(std::unique_ptr<NativeContext> context, Dialect dialect, const Capabilities &limits);
  Device(const Device &) = delete;
  Device &operator=(const Device &) = delete;
  ~Device();

  void activate();
  void limit_to(const Capabilities &found) { capabilities_ = capabilities_.limited_to(found); }
  [[nodiscard]] const Functions &functions() const { return *functions_; }
  [[nodiscard]] const Capabilities &capabilities() const { return capabilities_; }
  [[nodiscard]] DeviceInfo info() const;
  [[nodiscard]] Counters &counters() { return counters_; }
  [[nodiscard]] NativeContext &native() { return *context_; }
  [[nodiscard]] Handle make_buffer();

  /// Makes these the textures that are drawn to; the first is also the one that is read.
  void attach(std::span<const Texture *const> targets);
  void attach(const Texture &target);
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
  [[nodiscard]] bool try_attach(std::span<const Texture *const> targets);
  [[nodiscard]] bool renders(Texel texel);

  std::unique_ptr<NativeContext> context_;
  std::unique_ptr<Functions> functions_;
  bool was_reset_ = false;
  std::thread::id owner_ = std::this_thread::get_id();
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
