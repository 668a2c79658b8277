#include "shader/user_code.hpp"

#include "core/fail.hpp"
#include "shader/tokens.hpp"

#include <algorithm>
#include <array>
#include <regex>

namespace gpgpu::shader {
namespace {

constexpr std::size_t most_bytes = 100'000;
constexpr std::string_view prefix = "user_";
constexpr std::string_view marker = " // from ";
constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";

bool is_one_of(const Token &token, std::string_view symbols) {
  return token.kind == Token::Kind::symbol && symbols.find(token.text) != std::string_view::npos;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

std::string without_comments(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  std::string code;
  for (const Token &token : tokenize(text)) {
    if (token.kind == Token::Kind::comment) {
      code.append(" ").append(std::count(token.text.begin(), token.text.end(), '\n'), '\n');
    } else {
      code += token.text;
    }
  }
  std::replace(code.begin(), code.end(), '\r', ' ');
  return code;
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

std::string in_users_words(const std::string &problem) {
  if (std::regex_search(problem, std::regex(R"(\W(result|one_number)\W)"))) {
    return "expected a number here, or a pixel where the result has pixels";
  }
  const bool mixes_types = problem.find("implicitly convert") != std::string::npos;
  return std::regex_replace(problem, std::regex("\\buser_|; candidates are:"), "") +
         (mixes_types ? "; on this device an int never turns into a float, so write 2.0 for 2, "
                        "also in an input"
                      : "");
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

bool UserCode::mentions(std::string_view name) const {
  bool found = false;
  renamed(code_, [&](std::string_view word, bool member) {
    found = found || (word == name && !member);
    return std::string();
  });
  return found;
}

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
  const std::vector<std::string_view> originals = lines_of(code_);
  std::string text;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(safe)) {
    text +=
        fmt::format("{}{}{}, line {}: {}\n", line, marker, where_, number + 1, originals[number]);
    ++number;
  }
  return text;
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

std::string explain(std::string_view log, std::string_view shader) {
  // Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C1008: ...", others "ERROR: 0:12:
  // ...".
  const std::regex first_error(R"(\d+[:(](\d+)[^\n]*?: (?:error[^:\n]*: )?([^\n]*))");
  const std::vector<std::string_view> lines = lines_of(shader);
  for (const std::string_view report : lines_of(log)) {
    std::match_results<std::string_view::const_iterator> match;
    if (report.find("warning") != std::string_view::npos ||
        !std::regex_search(report.begin(), report.end(), match, first_error)) {
      continue;
    }
    // The error may be noticed in the generator's line just after or before the user's.
    const std::size_t number = std::stoul(match[1]);
    for (const std::size_t line : {number - 1, number - 2, number}) {
      const std::size_t at = line < lines.size() ? lines[line].find(marker) : std::string::npos;
      if (at != std::string::npos) {
        const std::string_view note = lines[line].substr(at + marker.size());
        const std::size_t colon = note.find(": ");
        return fmt::format("{}: {}\n  {}", note.substr(0, colon), in_users_words(match[2]),
                           note.substr(colon + 2));
      }
    }
  }
  return fmt::format("the driver cannot compile a shader: {}", log);
}

} // namespace gpgpu::shader
