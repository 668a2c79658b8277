#pragma once

#include "shader/library.hpp"

#include <functional>
#include <optional>
#include <set>

namespace gpgpu::shading {

/// A user's GLSL, checked so that it cannot leave the place that the generator gives it.
class UserCode {
public:
  /// `where` names the text in errors, such as "kernel".
  UserCode(std::string where, std::string_view text);

  /// Whether `name` occurs other than as a member.
  [[nodiscard]] bool mentions(std::string_view name) const;
  [[nodiscard]] bool has_loops() const;
  /// Throws unless the text is one expression in which every variable is among `names`.
  void expect_expression_in(const std::set<std::string> &names) const;

  /// The text for a shader. `names`, and any that the library or the generator uses, get the
  /// user's prefix; each line ends in a comment from which `explain` recovers it.
  [[nodiscard]] std::string text(const std::set<std::string> &names, const Library &library) const;
  /// The same, with each `return a, b, ...;` of `outputs` values made to return number `output`.
  [[nodiscard]] std::string body(const std::set<std::string> &names, const Library &library,
                                 std::size_t output, std::size_t outputs) const;

private:
  [[noreturn]] void fail_at(std::string_view token, std::string_view problem) const;
  [[nodiscard]] std::string with_returns(std::size_t output, std::size_t outputs) const;
  [[nodiscard]] std::string marked(std::string_view code, const std::set<std::string> &names,
                                   const Library &library) const;

  std::string where_;
  std::string code_; ///< Without comments, and with the same lines.
};

/// What one of the user's names is called in the shader.
std::string user_name(std::string_view name);

} // namespace gpgpu::shading
