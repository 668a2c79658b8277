#pragma once

#include "core/capabilities.hpp"

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gpgpu::shader {

/// The whole text of a fragment shader, and an estimate of what it takes.
struct Shader {
  std::string text;
  ShaderCost cost;
};

/// The definitions under glsl/ for one dialect. Each is a paragraph of its file, and may use those
/// before it.
class Library {
public:
  explicit Library(Dialect dialect);

  [[nodiscard]] bool defines(std::string_view name) const { return index_.contains(name); }
  /// `code` after the definitions that it needs. Counts its instructions and fetches, with the body
  /// of a loop counted once.
  [[nodiscard]] Shader link(std::string_view code) const;
  [[nodiscard]] std::string vertex_shader() const;

private:
  struct Definition {
    std::string_view text;
    std::vector<std::size_t> uses;
    ShaderCost cost;
  };

  void add_file(std::string_view name);
  [[nodiscard]] Definition analyse(std::string_view text) const;

  std::string_view header_;
  std::vector<Definition> definitions_;
  std::unordered_map<std::string_view, std::size_t> index_;
};

} // namespace gpgpu::shader
