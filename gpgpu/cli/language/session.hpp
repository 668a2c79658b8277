#pragma once

#include <gpgpu/shader.hpp>

#include <map>

namespace gpgpu::cli {

/// What lasts from one evaluation of an expression to the next.
class Session {
public:
  /// Without `fps`, the evaluations are not frames of one film, and none sees what another left.
  explicit Session(std::optional<double> fps = {}) : fps_(fps) {}

  /// Comes before each evaluation. At frame 0, shaders start afresh.
  void begin(std::int64_t frame);
  [[nodiscard]] std::optional<double> fps() const { return fps_; }
  [[nodiscard]] std::int64_t frame() const { return frame_; }
  [[nodiscard]] double time() const { return static_cast<double>(frame_) / fps_.value_or(1); }

  /// The shader of the call at `place`.
  Shader &shader(const Context &gpu, std::string_view place, const std::filesystem::path &file);
  [[nodiscard]] bool has_moving_shaders() const;

  /// Comes before `file` is read.
  void watch(const std::filesystem::path &file);
  [[nodiscard]] bool watches_files() const { return !stamps_.empty(); }
  /// Whether a watched file has been saved since the last call; if so, shaders are read again.
  bool notice_changes();

private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::filesystem::path &file);

  std::optional<double> fps_;
  std::int64_t frame_ = 0;
  std::map<const char *, Shader> shaders_;
  std::map<std::filesystem::path, Stamp> stamps_;
};

} // namespace gpgpu::cli
