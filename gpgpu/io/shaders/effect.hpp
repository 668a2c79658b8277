#pragma once

#include "shader/foreign.hpp"

#include <gpgpu/border.hpp>

#include <filesystem>
#include <map>

namespace gpgpu::io {

/// What a shader file of any kind comes to.
struct Effect {
  struct Parameter {
    std::string name;
    std::string type; ///< In GLSL.
    /// Of an array; 0 where it is not written as a number.
    std::size_t length = 1;
    /// ISF's `DEFAULT`.
    std::vector<double> preset{};
    /// The shader itself gives it a value, or does not mind going without.
    bool is_optional = false;
    /// The file of an image that ISF imports.
    std::filesystem::path imported{};

    [[nodiscard]] bool is_image() const { return type == "sampler2D"; }
  };

  struct Pass {
    std::string target{};
    std::string width = "$WIDTH";
    std::string height = "$HEIGHT";
    bool is_persistent = false;
    bool is_float = false;
  };

  shading::ForeignCode code;
  /// Images are in the order in which unnamed pictures fill them. Targets are not among them.
  std::vector<Parameter> parameters{};
  std::vector<Pass> passes{Pass{}};
  bool is_opaque = false;
  Border border = Border::edge;

  [[nodiscard]] bool uses(std::string_view name) const;
  /// Whether it asks for a level of detail, or a bias.
  [[nodiscard]] bool uses_mipmaps() const;
  [[nodiscard]] const Parameter *find(std::string_view name) const;
};

/// Plain GLSL or Shadertoy.
Effect read_glsl(const std::filesystem::path &file, const std::string &text);
/// Nothing unless the text starts with a comment that holds a JSON object.
std::optional<Effect> read_isf(const std::filesystem::path &file, const std::string &text);

} // namespace gpgpu::io
