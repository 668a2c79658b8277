#pragma once

#include "core/capabilities.hpp"

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gpgpu::shading {

/// The whole text of a program, and an estimate of what its fragment shader takes.
struct Shader {
  std::string vertex;
  std::string fragment;
  ShaderCost cost;

  [[nodiscard]] bool has_loops() const {
    return fragment.find("#define LOOP") != std::string::npos;
  }
};

/// Where a driver may substitute a dummy, a shader draws these bytes while `special.w` is 1.
constexpr std::array<std::uint8_t, 4> proof{51, 102, 153, 204};
/// The same as a colour in GLSL.
constexpr std::string_view proof_colour = "vec4(0.2, 0.4, 0.6, 0.8)";

/// A sampler, a `vec4` or an `ivec4`, or an array of such vectors.
struct Uniform {
  std::string type;
  std::string name;
  int length = 0; ///< 0 if it is no array.

  friend bool operator==(const Uniform &, const Uniform &) = default;
};

/// The definitions under glsl/ for one device. Each is a paragraph of its file, and may use those
/// before it.
class Library {
public:
  explicit Library(const Capabilities &capabilities);

  [[nodiscard]] const Capabilities &capabilities() const { return capabilities_; }
  /// The line with the version, and any default precisions.
  [[nodiscard]] std::string_view header() const { return header_; }
  [[nodiscard]] bool defines(std::string_view name) const { return index_.contains(name); }
  [[nodiscard]] ShaderCost cost_of_expression(const std::string &glsl) const {
    return analyse("#define expression " + glsl).cost;
  }
  /// A program with `code` after its uniforms and the definitions that it needs. The cost counts
  /// the body of a loop once.
  [[nodiscard]] Shader link(std::vector<Uniform> uniforms, std::string_view code) const;

private:
  struct Definition {
    std::string_view text;
    std::vector<std::size_t> uses;
    ShaderCost cost;
  };

  void add_file(std::string_view name);
  [[nodiscard]] Definition analyse(std::string_view text) const;
  [[nodiscard]] std::string assemble(std::string_view stage, std::string_view declarations,
                                     const Definition &code) const;

  Capabilities capabilities_;
  std::string_view header_;
  std::vector<Definition> definitions_;
  std::unordered_map<std::string_view, std::size_t> index_;
};

} // namespace gpgpu::shading
