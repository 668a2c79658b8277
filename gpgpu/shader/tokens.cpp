#include "shader/tokens.hpp"

#include <algorithm>

namespace gpgpu::shading {
namespace {

// <cctype> would follow the locale.
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

template <class Test> std::string_view leading(std::string_view text, Test test) {
  return {text.begin(), std::find_if_not(text.begin(), text.end(), test)};
}

Token first_token(std::string_view text) {
  if (text.starts_with("//")) {
    return {Token::Kind::comment, text.substr(0, text.find_first_of("\r\n"))};
  }
  if (text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos) {
    return {Token::Kind::comment, text.substr(0, text.find("*/", 2) + 2)};
  }
  if (is_space(text[0])) {
    return {Token::Kind::space, leading(text, is_space)};
  }
  if (is_letter(text[0])) {
    return {Token::Kind::name, leading(text, [](char c) { return is_letter(c) || is_digit(c); })};
  }
  if (is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]))) {
    return {Token::Kind::number,
            leading(text, [](char c) { return is_letter(c) || is_digit(c) || c == '.'; })};
  }
  return {Token::Kind::symbol, text.substr(0, 1)};
}

} // namespace

std::vector<Token> tokenize(std::string_view glsl) {
  std::vector<Token> tokens;
  while (!glsl.empty()) {
    tokens.push_back(first_token(glsl));
    glsl.remove_prefix(tokens.back().text.size());
  }
  return tokens;
}

std::vector<Token> code_tokens(std::string_view glsl) {
  std::vector<Token> tokens = tokenize(glsl);
  std::erase_if(tokens, [](const Token &token) { return !token.is_code(); });
  return tokens;
}

std::string renamed(std::string_view glsl,
                    const std::function<std::string(std::string_view, bool)> &rename) {
  std::string result;
  bool member = false;
  for (const Token &token : tokenize(glsl)) {
    if (token.kind == Token::Kind::name) {
      result += rename(token.text, member);
    } else {
      result += token.text;
    }
    if (token.is_code()) {
      member = token.text == ".";
    }
  }
  return result;
}

std::string applied(std::string_view glsl, const std::vector<std::string> &arguments) {
  return renamed(glsl, [&](std::string_view name, bool member) {
    const bool is_argument = !member && name.size() == 1 && name[0] >= 'a' && name[0] <= 'd';
    return is_argument ? arguments.at(name[0] - 'a') : std::string(name);
  });
}

} // namespace gpgpu::shading
