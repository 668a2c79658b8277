#pragma once

#include "support/bare_gl.hpp"

/// A field of turning cubes, drawn as any 3D program would. It sets its state once and relies on
/// it.
class Scene {
public:
  static constexpr int width = 640;
  static constexpr int height = 360;

  Scene();

  /// Returns when the frame is finished.
  void draw(float seconds) const;
  [[nodiscard]] std::vector<float> pixels(float seconds) const;
  [[nodiscard]] GLuint texture() const { return texture_; }

private:
  GLuint texture_;
  GLint time_ = 0;
};
