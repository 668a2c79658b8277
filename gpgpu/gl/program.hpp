#pragma once

#include "gl/handle.hpp"

#include <array>
#include <span>
#include <string>
#include <unordered_map>

namespace gpgpu::gl {

class Device;
class Texture;

/// A linked pair of shaders. Uniforms are `vec4` or `ivec4`, or arrays of them; setting one that
/// the compiler removed does nothing.
class Program {
public:
  /// Throws `CompileError` or `LinkError`.
  Program(Device &device, const std::string &vertex, const std::string &fragment);

  /// Comes before the setters, and before drawing.
  void use() const;
  void set(const std::string &name, std::span<const float> values);
  void set(const std::string &name, std::span<const int> values);
  void set(const std::string &name, const Texture &texture, int unit);
  /// A uniform of any GLSL type of floats, ints or bools.
  void set(const std::string &name, std::string_view type, std::span<const double> values);
  [[nodiscard]] bool has(const std::string &name) { return location(name) >= 0; }

private:
  int location(const std::string &name);

  Handle program_;
  std::unordered_map<std::string, int> locations_;
};

} // namespace gpgpu::gl
