#pragma once

#include <gpgpu/context.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

/// Shaders that were written for other hosts: plain GLSL, Shadertoy and ISF. They are in the target
/// `gpgpu::io`, and docs/shaders.md has their conventions.
namespace gpgpu {

struct ShaderOptions {
  /// By default the first picture's, or 640 x 360. One side alone keeps those proportions.
  std::int64_t width = 0;
  std::int64_t height = 0;
  /// In seconds. By default, the frames so far over `fps`.
  std::optional<double> time{};
  double fps = 30;
  /// By default `wrap` for Shadertoy, as there, and `edge` otherwise. `zero` is not supported.
  std::optional<Border> border{};
};

/// A shader file, with its count of frames and its persistent buffers.
class Shader {
public:
  Shader(const Context &gpu, const std::filesystem::path &file);

  /// The next frame. `pictures` go to the shader's images in order; `inputs` name an image, or any
  /// other uniform, whose numbers are in an array if there are several.
  Array render(const std::vector<Array> &pictures = {}, const Inputs &inputs = {},
               const ShaderOptions &options = {});
  /// Goes back to frame 0, with empty buffers.
  void restart();

  [[nodiscard]] bool has_input(std::string_view name) const;
  /// Whether one frame may differ from the next.
  [[nodiscard]] bool moves() const;

private:
  class State;
  std::shared_ptr<State> state_;
};

/// One frame: `shader(gpu, "ripple.fs", {photo}, {{"strength", 0.5f}}, {.time = 2})`.
inline Array shader(const Context &gpu, const std::filesystem::path &file,
                    const std::vector<Array> &pictures = {}, const Inputs &inputs = {},
                    const ShaderOptions &options = {}) {
  return Shader(gpu, file).render(pictures, inputs, options);
}

} // namespace gpgpu
