#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpgpu {

/// How a `Context` is opened. A member left alone takes its environment variable, if that is set.
struct Options {
  /// A number from `devices()`, part of a device's name, a render node such as
  /// `/dev/dri/renderD128`, `software`, or `window` for a hidden GLFW window. By default, the first
  /// that opens. `GPGPU_DEVICE`.
  std::string device{};
  /// A class of hardware to imitate, such as `gles2`. `GPGPU_PROFILE`.
  std::string profile{};
  /// Lowers the longest side of a texture; at least 16. `GPGPU_MAX_TEXTURE`.
  int max_texture = 0;
  /// The bytes of textures to keep on the device; other tiles wait on the host. `GPGPU_MEMORY`.
  std::int64_t memory = 0;
  /// Whether work that the device cannot do right moves to the software renderer, or is refused. By
  /// default it moves, unless a device or a profile is named.
  std::optional<bool> fallback{};
  /// Told once that work moves. By default, a line goes to standard error.
  std::function<void(std::string_view)> on_notice{};
  /// Off, every operation is a pass of its own.
  bool fuse = true;
  /// Called with the text of each fragment shader as it is compiled.
  std::function<void(std::string_view)> on_shader{};
};

/// A device as the library uses it, after any profile and `Options` have lowered its limits.
struct DeviceInfo {
  std::string name;
  std::string driver;    ///< The driver's version string.
  std::string interface; ///< `EGL`, `GLX` or `GLFW`.
  std::string dialect;   ///< The GLSL that is generated.
  std::string profile;   ///< Empty if none.
  bool software = false;
  int precision_bits = 0;     ///< Significant bits of its arithmetic, as measured: 24 for float32.
  bool float_work = false;    ///< Without it, only work on 8-bit pictures runs on the device.
  bool wide_integers = false; ///< Without them, a shader's integers are exact only up to 2^24.
  bool loops = false;
  bool float_textures = false; ///< Without them, a float is stored as the four bytes of a texel.
  int max_texture = 0;
  int targets = 0;
  int samplers = 0;
  int uniform_vectors = 0;
  int instructions = 0;
  int fetches = 0;
  std::int64_t memory = 0;
  std::string render_node{}; ///< Empty if none is known.
};

/// Work done since the `Context` was opened, and what it holds now.
struct Counters {
  std::int64_t passes = 0;             ///< However many tiles and draws each took.
  std::int64_t passes_in_software = 0; ///< Moved from the device; the rest count the device alone.
  std::int64_t draws = 0;
  std::int64_t compiles = 0;
  std::int64_t bytes_uploaded = 0;
  std::int64_t bytes_read = 0;
  std::int64_t live_programs = 0;
  std::int64_t live_textures = 0; ///< In use or waiting in the pool.
  std::int64_t texture_bytes = 0; ///< Of the live textures.
};

/// The devices that open without a display, hardware first.
std::vector<DeviceInfo> devices();

/// The `Options::device` that gives the processes or threads of one machine, numbered from 0, its
/// GPUs in turn. Empty if it has none.
std::string device_for_rank(int rank, const std::vector<DeviceInfo> &devices);

} // namespace gpgpu
