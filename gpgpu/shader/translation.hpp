#pragma once

#include "shader/foreign.hpp"

namespace gpgpu::shading {

enum class Stage { vertex, fragment, lone_fragment };

/// One stage of a foreign program in another dialect, with its lines where they were. Its `main` is
/// `user_main`, and as in WebGL its variables start at zero.
struct Translation {
  std::string text;
  /// Of desktop GLSL; 0 if it names none.
  int version = 0;
  std::string extensions{};
  /// Statements that give the varyings of a lone fragment shader their values.
  std::string setup{};
  /// An expression for what a fragment shader has drawn.
  std::string output{};
};

Translation translate(const ForeignStage &source, Stage stage, Dialect dialect);

} // namespace gpgpu::shading
