#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gpgpu::shading {

struct Token {
  enum class Kind { name, number, space, comment, symbol };

  Kind kind;
  std::string_view text;

  [[nodiscard]] bool is_code() const { return kind != Kind::space && kind != Kind::comment; }
  [[nodiscard]] bool is_among(std::initializer_list<std::string_view> words) const {
    return std::find(words.begin(), words.end(), text) != words.end();
  }
};

/// Cuts GLSL into tokens that join to the same text. A symbol is one character.
std::vector<Token> tokenize(std::string_view glsl);

/// The tokens without spaces and comments.
std::vector<Token> code_tokens(std::string_view glsl);

/// Replaces each name with what `rename` gives for it. A member is a name after a dot.
std::string renamed(std::string_view glsl,
                    const std::function<std::string(std::string_view name, bool member)> &rename);

/// `glsl` with the names a, b, c and d replaced by the arguments.
std::string applied(std::string_view glsl, const std::vector<std::string> &arguments);

} // namespace gpgpu::shading
