#include "shader/source_text.hpp"

#include "core/text.hpp"
#include "shader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

namespace gpgpu::shading {
namespace {

constexpr std::string_view marker = " // from ";

std::string in_users_words(const std::string &problem) {
  if (std::regex_search(problem, std::regex(R"(\W(result|one_number)\()"))) {
    return "expected a number here, or a pixel where the result has pixels";
  }
  const bool mixes_types = problem.find("implicitly convert") != std::string::npos;
  return std::regex_replace(problem, std::regex("\\buser_|; candidates are:"), "") +
         (mixes_types ? "; on this device an int never turns into a float, so write 2.0 for 2, "
                        "also in an input"
                      : "");
}

} // namespace

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size(); start += lines.back().size() + 1) {
    lines.push_back(text.substr(start, text.find('\n', start) - start));
  }
  return lines;
}

std::vector<std::string_view> logical_lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (const std::string_view line : lines_of(text)) {
    if (!lines.empty() && lines.back().ends_with('\\')) {
      lines.back() = {lines.back().data(), line.data() + line.size()};
    } else {
      lines.push_back(line);
    }
  }
  return lines;
}

std::string without_comments(std::string_view text) {
  std::string code;
  for (const Token &token : tokenize(without_byte_order_mark(text))) {
    if (token.kind == Token::Kind::comment) {
      code.append(" ").append(std::count(token.text.begin(), token.text.end(), '\n'), '\n');
    } else {
      code += token.text;
    }
  }
  // A carriage return alone ends a line, as on a classic Mac.
  const bool has_line_feeds = code.find('\n') != std::string::npos;
  if (has_line_feeds) {
    std::erase(code, '\r');
  }
  std::replace(code.begin(), code.end(), '\r', '\n');
  return code;
}

bool mentions(std::string_view glsl, std::string_view name) {
  const std::vector<Token> tokens =
      glsl.find(name) != std::string_view::npos ? code_tokens(glsl) : std::vector<Token>();
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == name && (at == 0 || tokens[at - 1].text != ".")) {
      return true;
    }
  }
  return false;
}

std::string with_origins(std::string_view code, std::string_view where, std::string_view original,
                         std::size_t first) {
  const std::vector<std::string_view> originals = lines_of(original);
  // A line that ends in a backslash goes on, even in a comment.
  const auto is_special = [](char c) { return c == '\\' || c == '\n' || c == '\r'; };
  std::string text;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(code)) {
    text += line;
    if (number >= first && number - first < originals.size() && !line.ends_with('\\')) {
      std::string origin = fmt::format("{}{}, line {}: {}", marker, where, number - first + 1,
                                       originals[number - first]);
      std::replace_if(origin.begin(), origin.end(), is_special, '/');
      text += origin;
    }
    text += '\n';
    ++number;
  }
  return text;
}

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
        const std::size_t colon = note.find(": ", note.find(", line "));
        return fmt::format("{}: {}\n  {}", note.substr(0, colon), in_users_words(match[2]),
                           note.substr(colon + 2));
      }
    }
  }
  return fmt::format("the driver cannot compile a shader: {}", log);
}

} // namespace gpgpu::shading
