#include "shader/user_code.hpp"

#include "core/fail.hpp"
#include "shader/source_text.hpp"
#include "shader/tokens.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <regex>

namespace gpgpu::shading {
namespace {

constexpr std::size_t most_bytes = 100'000;
constexpr std::string_view prefix = "user_";
constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

bool is_one_of(const Token &token, std::string_view symbols) {
  return token.kind == Token::Kind::symbol && symbols.find(token.text) != std::string_view::npos;
}

/// Whether the generator declares `name`, perhaps with a number after it, outside any function.
bool is_generated(std::string_view name) {
  constexpr std::array names{
      "main",    "position",        "targets",  "numbers",    "integers",
      "extent",  "input",           "window",   "origin",     "element_of",
      "cell_of", "element",         "pixel",    "body",       "result",
      "indices", "terms",           "ends",     "tail",       "stretch",
      "special", "FRAGMENT_SHADER", "Uniforms", "expression", "of_all_terms"};
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return name.starts_with(prefix) || std::find(names.begin(), names.end(), stem) != names.end();
}

} // namespace

UserCode::UserCode(std::string where, std::string_view text)
    : where_(std::move(where)), code_(without_comments(text.substr(0, most_bytes))) {
  if (text.size() > most_bytes) {
    fail("{}: expected at most {} bytes of GLSL, got {}", where_, most_bytes, text.size());
  }
  std::vector<Token> open;
  for (const Token &token : code_tokens(code_)) {
    if (token.text == "discard" || token.text.starts_with("gl_")) {
      fail_at(token.text, fmt::format("'{}' has no meaning here", token.text));
    } else if (token.text == "#") {
      fail_at(token.text, "preprocessor lines are not supported; use 'const' or an input");
    } else if (is_one_of(token, "/") && *(token.text.data() + 1) == '*') {
      fail_at(token.text, "this comment never ends");
    } else if (is_one_of(token, openers)) {
      open.push_back(token);
    } else if (is_one_of(token, closers)) {
      if (open.empty() || openers.find(open.back().text) != closers.find(token.text)) {
        fail_at(token.text, fmt::format("this '{}' closes nothing", token.text));
      }
      open.pop_back();
    } else if (token.kind == Token::Kind::symbol && !is_one_of(token, "+-*/%<>=!&|^~?:;,.")) {
      fail_at(token.text, "GLSL has no such character");
    }
  }
  if (!open.empty()) {
    fail_at(open.back().text, fmt::format("this '{}' is never closed", open.back().text));
  }
}

void UserCode::fail_at(std::string_view token, std::string_view problem) const {
  const std::string_view before(code_.data(), token.data() - code_.data());
  const std::vector<std::string_view> lines = lines_of(before);
  fail("{}, line {}: {}\n  {}\n  {:>{}}", where_, lines.size(), problem,
       lines_of(code_)[lines.size() - 1], '^', lines.back().size() + 1);
}

bool UserCode::mentions(std::string_view name) const { return shading::mentions(code_, name); }

bool UserCode::has_loops() const {
  return mentions("for") || mentions("while") || mentions("LOOP");
}

void UserCode::expect_expression_in(const std::set<std::string> &names) const {
  const std::vector<Token> tokens = code_tokens(code_);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string word(tokens[at].text);
    if (is_one_of(tokens[at], ";{")) {
      fail_at(tokens[at].text, "expected one expression; statements belong in a kernel");
    }
    const bool is_variable = tokens[at].kind == Token::Kind::name && word != "true" &&
                             word != "false" && (at == 0 || tokens[at - 1].text != ".") &&
                             (at + 1 == tokens.size() || tokens[at + 1].text != "(");
    if (is_variable && !names.contains(word)) {
      fail_at(tokens[at].text,
              fmt::format("unknown name '{}'; the inputs are {}", word, fmt::join(names, ", ")));
    }
  }
}

std::string UserCode::with_returns(std::size_t output, std::size_t outputs) const {
  std::string code;
  std::optional<Token> statement;
  std::size_t value = 0;
  int depth = 0;
  for (const Token &token : tokenize(code_)) {
    if (token.text == "return") {
      statement = token;
      value = 0;
      depth = 0;
      code += "return @(";
    } else if (statement && token.text == ";") {
      if (value + 1 != outputs) {
        fail_at(statement->text, fmt::format("expected {} value(s), got {}", outputs, value + 1));
      }
      statement.reset();
      code += ");";
    } else if (statement && token.text == "," && depth == 0) {
      ++value;
    } else {
      depth +=
          static_cast<int>(is_one_of(token, openers)) - static_cast<int>(is_one_of(token, closers));
      code += !statement || value == output || !token.is_code() ? token.text : "";
    }
  }
  if (statement) {
    fail_at(statement->text, "expected ';' at the end of this statement");
  }
  return code;
}

std::string UserCode::marked(std::string_view code, const std::set<std::string> &names,
                             const Library &library) const {
  const std::string safe = renamed(code, [&](std::string_view name, bool member) {
    const bool is_taken = is_generated(name) || (library.defines(name) && name != "LOOP");
    const bool is_input = !member && names.contains(std::string(name));
    return is_taken || is_input ? user_name(name) : std::string(name);
  });
  return with_origins(safe, where_, code_);
}

std::string UserCode::text(const std::set<std::string> &names, const Library &library) const {
  return marked(code_, names, library);
}

std::string UserCode::body(const std::set<std::string> &names, const Library &library,
                           std::size_t output, std::size_t outputs) const {
  if (!mentions("return")) {
    fail("{}: the body must return its result", where_);
  }
  // '@' has stood for the generator's own name while the user's names were changed.
  return std::regex_replace(marked(with_returns(output, outputs), names, library), std::regex("@"),
                            "result");
}

std::string user_name(std::string_view name) { return fmt::format("{}{}", prefix, name); }

} // namespace gpgpu::shading
