#pragma once

#include <gpgpu/context.hpp>

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

/// Seeing what the device does, in the target `gpgpu::inspect`.
namespace gpgpu {

/// A matrix as a picture: dark violet at `low`, through red, to pale yellow at `high`.
Array heat_map(const Array &x, const Operand &low, const Operand &high);

using Seconds = std::chrono::duration<double>;

/// The passes behind a result. Of a long run it keeps the first and the last hundred.
struct Explanation {
  /// An array in textures.
  struct Stored {
    std::string name;
    /// As it lies in the textures: rows, columns and perhaps channels.
    Shape shape;
    /// The size and format of the textures, and the number of tiles.
    std::string storage;
    bool holds_levels = false;
    /// Some of its rows and columns, these steps apart, as rows x columns x channels.
    std::vector<float> sample;
    Shape sample_shape;
    std::int64_t row_step = 1;
    std::int64_t column_step = 1;
    Seconds upload{};
  };

  struct Pass {
    std::int64_t number = 0; ///< From 1.
    /// What was fused, in the order in which it runs.
    std::vector<std::string> operations;
    /// Why the steps after it are in another pass.
    std::string cut;
    std::vector<std::shared_ptr<const Stored>> inputs;
    std::shared_ptr<const Stored> output;
    std::string glsl;
    int targets = 1;
    std::int64_t draws = 0;
    Seconds compile{};
    Seconds draw{};
  };

  std::string title;
  std::string device;
  std::vector<Pass> passes;
  /// These also count the passes that were not kept.
  std::int64_t pass_count = 0;
  Seconds upload{};
  Seconds compile{};
  Seconds draw{};
  Seconds read_back{};

  [[nodiscard]] std::string text(bool with_glsl = true) const;
  /// One page that needs no other file, of a few megabytes at most.
  [[nodiscard]] std::string html() const;
};

/// Runs what is pending of `x`, waiting after each pass.
Explanation explain(const Array &x);
/// The same with the passes that run while `work` builds its result, as those of a solver do.
Explanation explain(const Context &gpu, const std::function<Array()> &work);

struct ViewOptions {
  std::string title = "gpgpu";
  /// What the result is compared with.
  std::optional<Array> before{};
  /// Asked after each frame. Without it, frames follow one another until the user pauses.
  std::function<bool()> moves{};
  /// Asked at least ten times a second; if true, the frame is computed again.
  std::function<bool()> has_changed{};
  double fps = 60; ///< At most.
  bool paused = false;
};

/// Shows `frame(0)`, `frame(1)` and so on until the window is closed; docs/seeing.md has the keys.
/// `gpu` was opened with the device `window`. Where `frame` throws an `Error`, the last picture
/// stays, with the message over it.
void view(const Context &gpu, const std::function<Array(std::int64_t number)> &frame,
          const ViewOptions &options = {});

} // namespace gpgpu
