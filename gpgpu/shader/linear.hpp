#pragma once

#include "core/rect.hpp"

#include <map>
#include <string>

namespace gpgpu::shading {

/// A whole-number position in a shader: a constant plus multiples of GLSL variables. Keeping it in
/// this form shows, while the text is written, which reads share a texel and which lane each wants.
struct Linear {
  std::map<std::string, Count> multiples{};
  Count constant = 0;

  static Linear of(const std::string &variable) { return {{{variable, 1}}}; }

  [[nodiscard]] bool is_constant() const { return multiples.empty(); }
  /// A GLSL expression of type `float`.
  [[nodiscard]] std::string text() const;

  friend Linear operator+(Linear a, const Linear &b);
  friend Linear operator+(Linear a, Count b);
  friend Linear operator*(Count factor, const Linear &a);
  friend bool operator==(const Linear &, const Linear &) = default;
};

} // namespace gpgpu::shading
