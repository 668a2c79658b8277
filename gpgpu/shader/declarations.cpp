#include "shader/declarations.hpp"

#include "shader/source_text.hpp"

#include <algorithm>
#include <span>

namespace gpgpu::shading {
namespace {

using Tokens = std::span<const Token>;

/// They end in enough semicolons for any look ahead.
std::vector<Token> tokens_outside_directives(std::string_view glsl) {
  std::vector<Token> tokens;
  for (const std::string_view line : logical_lines_of(glsl)) {
    const std::vector<Token> words = code_tokens(line);
    if (!words.empty() && words[0].text != "#") {
      std::copy_if(words.begin(), words.end(), std::back_inserter(tokens), [](const Token &word) {
        return !word.is_among({"lowp", "mediump", "highp"});
      });
    }
  }
  tokens.resize(tokens.size() + 4, {Token::Kind::symbol, ";"});
  return tokens;
}

int depth_change(const Token &token) {
  return static_cast<int>(token.is_among({"(", "[", "{"})) -
         static_cast<int>(token.is_among({")", "]", "}"}));
}

/// `words` start at the type.
void add_variables(std::string_view storage, Tokens words, std::vector<Variable> &variables) {
  int depth = 0;
  for (std::size_t at = 1; words[at].text != ";" && depth >= 0; ++at) {
    if (at == 1 || (depth == 0 && words[at - 1].text == ",")) {
      variables.push_back(
          {storage, words[0].text, words[at].text,
           words[at + 1].text == "[" ? std::optional(words[at + 2].text) : std::nullopt});
    }
    depth += depth_change(words[at]);
    variables.back().has_value = variables.back().has_value || words[at].text == "=";
  }
}

} // namespace

std::size_t numbers_in_type(std::string_view type) {
  if (type == "float" || type == "int" || type == "bool") {
    return 1;
  }
  if (type.empty() || type.back() < '2' || type.back() > '4') {
    return 0;
  }
  const std::string_view kind = type.substr(0, type.size() - 1);
  const auto side = static_cast<std::size_t>(type.back() - '0');
  return kind == "vec" || kind == "ivec" || kind == "bvec" ? side
                                                           : (kind == "mat" ? side * side : 0);
}

std::vector<Variable> variables_in(std::string_view glsl) {
  const std::vector<Token> tokens = tokens_outside_directives(glsl);
  std::vector<Variable> variables;
  int parentheses = 0;
  bool has_members = false;
  std::string_view storage;
  for (std::size_t at = 0; at + 4 < tokens.size(); ++at) {
    const Token &now = tokens[at];
    parentheses += static_cast<int>(now.text == "(") - static_cast<int>(now.text == ")");
    const bool is_statement =
        !has_members && (parentheses == 0 || (at > 1 && tokens[at - 2].text == "for"));
    if (is_statement && now.is_among({"uniform", "in", "out", "varying", "attribute", "const"})) {
      storage = now.text;
      continue;
    }
    const bool declares = !storage.empty() || (numbers_in_type(now.text) > 0 &&
                                               tokens[at + 1].kind == Token::Kind::name);
    if (is_statement && declares && tokens[at + 2].text != "(") {
      add_variables(storage, Tokens(tokens).subspan(at), variables);
    }
    has_members = now.text == "struct" || (!storage.empty() && tokens[at + 1].text == "{") ||
                  (has_members && now.text != "}");
    storage = "";
  }
  return variables;
}

} // namespace gpgpu::shading
