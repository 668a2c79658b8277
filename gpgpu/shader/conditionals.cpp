#include "shader/conditionals.hpp"

#include "core/fail.hpp"
#include "shader/arithmetic.hpp"
#include "shader/source_text.hpp"
#include "shader/tokens.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace gpgpu::shading {
namespace {

class Preprocessor {
public:
  explicit Preprocessor(int version) { set_version(version); }

  /// Whether the line, which is a directive with its continuations, stays.
  bool keeps(const std::vector<Token> &words, std::size_t line) {
    const std::string_view name = words[1].text;
    const auto after = [&](std::size_t word) {
      const char *end = words.back().text.data() + words.back().text.size();
      return word < words.size() ? std::string_view(words[word].text.data(), end) : "";
    };
    line_ = line;
    if (name.starts_with("if")) {
      const std::string test = fmt::format(
          "{}{}", name == "if" ? "" : (name == "ifdef" ? "defined " : "!defined "), after(2));
      const bool is_taken = is_active() && holds(test);
      open_.push_back({is_taken, is_taken || !is_active()});
      return false;
    }
    if (name == "elif" || name == "else" || name == "endif") {
      next_branch(name, after(2));
      return false;
    }
    if (is_active() && words.size() > 2) {
      note(name, std::string(words[2].text), after(3));
    }
    return is_active();
  }

  [[nodiscard]] bool is_active() const { return open_.empty() || open_.back().is_active; }
  [[nodiscard]] bool is_balanced() const { return open_.empty(); }

private:
  struct Conditional {
    bool is_active;
    bool is_decided;
  };

  void set_version(int version) {
    macros_["__VERSION__"] = std::to_string(version);
    macros_.erase("GL_ES");
    if (version == 100 || (version >= 300 && version <= 320)) {
      macros_.emplace("GL_ES", "1");
    }
  }

  void note(std::string_view directive, const std::string &first, std::string_view rest) {
    if (directive == "define") {
      macros_[first] = rest;
    } else if (directive == "undef") {
      macros_.erase(first);
    } else if (directive == "version") {
      set_version(static_cast<int>(std::clamp(value_of(first, 0), 0.0, 1000.0)));
    } else if (directive == "include") {
      fail("line {}: #include is not supported", line_);
    }
  }

  void next_branch(std::string_view directive, std::string_view test) {
    if (open_.empty()) {
      fail("line {}: this #{} has no #if", line_, directive);
    }
    if (directive == "endif") {
      open_.pop_back();
      return;
    }
    Conditional &now = open_.back();
    now.is_active = !now.is_decided && (directive == "else" || holds(test));
    now.is_decided = now.is_decided || now.is_active;
  }

  [[nodiscard]] bool holds(std::string_view test) const {
    bool asks_if_defined = false;
    return value_of(renamed(test,
                            [&](std::string_view name, bool) {
                              const bool is_asked =
                                  std::exchange(asks_if_defined, name == "defined");
                              return is_asked ? std::to_string(macros_.count(name))
                                              : std::string(asks_if_defined ? "" : name);
                            }),
                    0) != 0;
  }

  // NOLINTNEXTLINE(misc-no-recursion): the depth is limited.
  [[nodiscard]] double value_of(std::string_view formula, int depth) const {
    const Variables macros = [&](std::string_view name) -> std::optional<double> {
      const auto macro = macros_.find(name);
      return macro == macros_.end() ? 0 : value_of(macro->second, depth + 1);
    };
    const std::optional<double> value =
        depth < 8 ? evaluate(formula, macros, Quotients::whole) : std::nullopt;
    if (!value) {
      fail("line {}: the condition of this #if is not understood", line_);
    }
    return *value;
  }

  std::map<std::string, std::string, std::less<>> macros_{{"GL_FRAGMENT_PRECISION_HIGH", "1"},
                                                          {"GL_OES_standard_derivatives", "1"},
                                                          {"HW_PERFORMANCE", "1"}};
  std::vector<Conditional> open_;
  std::size_t line_ = 0;
};

} // namespace

std::string active_code(std::string_view glsl, int version) {
  std::string code = without_comments(glsl);
  Preprocessor preprocessor(version);
  std::size_t number = 1;
  for (const std::string_view line : logical_lines_of(code)) {
    const std::vector<Token> words = code_tokens(line);
    const bool is_directive = words.size() > 1 && words[0].text == "#";
    if (is_directive ? !preprocessor.keeps(words, number) : !preprocessor.is_active()) {
      const auto first = code.begin() + (line.data() - code.data());
      std::replace_if(
          first, first + std::ssize(line), [](char c) { return c != '\n'; }, ' ');
    }
    number += 1 + static_cast<std::size_t>(std::count(line.begin(), line.end(), '\n'));
  }
  if (!preprocessor.is_balanced()) {
    fail("an #if has no #endif");
  }
  return code;
}

} // namespace gpgpu::shading
