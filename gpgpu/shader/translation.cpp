#include "shader/translation.hpp"

#include "core/fail.hpp"
#include "shader/declarations.hpp"
#include "shader/source_text.hpp"
#include "shader/user_code.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <map>
#include <set>

namespace gpgpu::shading {
namespace {

/// Names that older GLSL leaves free, and that newer GLSL or the wrapper takes.
bool is_taken(std::string_view name) {
  return Token{Token::Kind::name, name}.is_among(
      {"texture",   "sample", "smooth",  "flat",   "layout",  "filter",    "common",      "active",
       "partition", "buffer", "shared",  "patch",  "precise", "case",      "uint",        "input",
       "output",    "half",   "round",   "trunc",  "inverse", "transpose", "determinant", "sinh",
       "cosh",      "tanh",   "special", "corner", "targets", "main"});
}

class Translator {
public:
  Translator(const ForeignStage &source, Stage stage, Dialect dialect)
      : source_(source), stage_(stage), is_modern_(dialect == Dialect::gl33),
        code_(source.before + without_directives() + "\n" + source.after),
        tokens_(code_tokens(code_)) {}

  Translation translate() {
    const std::vector<Variable> variables = variables_in(code_);
    find_taken_names(variables);
    for (std::size_t at = 0; at < tokens_.size();) {
      at = translate_word(at);
    }
    for (const Variable &variable : variables) {
      translate_variable(variable);
    }
    std::string text;
    const char *copied = code_.data();
    for (const auto &[place, edit] : edits_) {
      text.append(copied, place).append(edit.second);
      copied = place + edit.first;
    }
    text.append(copied);
    const auto first = std::count(source_.before.begin(), source_.before.end(), '\n');
    result_.text = with_origins(text, source_.where, without_comments(source_.original),
                                static_cast<std::size_t>(first));
    return result_;
  }

private:
  [[nodiscard]] std::string_view word(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }

  void replace(std::string_view old, std::string_view text) {
    edits_[old.data()] = {old.size(), std::string(text)};
  }

  [[nodiscard]] std::string ported(std::string_view name) const {
    return taken_.contains(name) ? user_name(name) : std::string(name);
  }

  /// Those that must come first are noted for the header.
  std::string without_directives() {
    std::vector<std::string_view> lines = lines_of(source_.text);
    for (std::string_view &line : lines) {
      const std::vector<Token> words = code_tokens(line);
      if (words.size() < 3 || words[0].text != "#" ||
          !words[1].is_among({"version", "extension", "line"})) {
        continue;
      }
      if (words[1].text == "version" && words.back().text != "es") {
        std::from_chars(words[2].text.data(), line.data() + line.size(), result_.version);
      } else if (words[1].text == "extension" && words[2].text != "all") {
        result_.extensions += fmt::format("#extension {} : enable\n", words[2].text);
      }
      line = "";
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
  }

  void find_taken_names(const std::vector<Variable> &variables) {
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      const bool follows_a_type =
          numbers_in_type(word(at - 1)) > 0 || tokens_[at - 1].is_among({"void", "sampler2D"});
      if (follows_a_type && is_taken(word(at))) {
        taken_.insert(word(at));
      }
    }
    for (const Variable &variable : variables) {
      if (is_taken(variable.name)) {
        taken_.insert(variable.name);
      }
    }
    if (!taken_.contains("main")) {
      fail("{}: expected a function main or mainImage", source_.where);
    }
  }

  /// Returns the position after `last`.
  std::size_t drop_through(std::size_t at, std::string_view last) {
    for (; at < tokens_.size(); ++at) {
      replace(word(at), "");
      if (word(at) == last) {
        break;
      }
    }
    return at + 1;
  }

  std::size_t translate_word(std::size_t at) {
    const std::string_view now = word(at);
    if (taken_.contains(now)) {
      replace(now, user_name(now));
    } else if (now == "precision") {
      return drop_through(at, ";"); // The device's best serves for any that is asked for.
    } else if (now == "layout" && word(at + 1) == "(" && word(at + 2) == "location") {
      return drop_through(at, ")");
    } else if (now == "gl_FragData" && word(at + 2) != "0") {
      fail("{}: several render targets (gl_FragData) are not supported", source_.where);
    } else if (now == "out" && at > 1 && word(at - 2) == "mainImage") {
      replace(now, "inout"); // So that it starts at zero too.
    } else if (const std::optional<std::string_view> other = counterpart(tokens_[at])) {
      replace(now, *other);
    }
    return at + 1;
  }

  [[nodiscard]] std::optional<std::string_view> counterpart(const Token &name) const {
    if (name.is_among({"lowp", "mediump", "highp"}) ||
        (stage_ == Stage::lone_fragment && name.is_among({"flat", "smooth", "noperspective"}))) {
      return "";
    }
    if (name.is_among({"texture", "texture2D"})) {
      return is_modern_ ? "texture" : "texture2D";
    }
    if (is_modern_ && name.is_among({"texture2DLod", "texture2DLodEXT"})) {
      return "textureLod";
    }
    static const std::map<std::string_view, std::string_view> built_in{
        {"gl_FragColor", "gpgpu_colour[0]"}, {"gl_FragData", "gpgpu_colour"},
        {"gl_TexCoord", "gpgpu_places"},     {"gl_Color", "vec4(1.0)"},
        {"ftransform", "gpgpu_position"},    {"texture2DProj", "gpgpu_projected"}};
    const auto found = built_in.find(name.text);
    return found != built_in.end() ? std::optional(found->second) : std::nullopt;
  }

  /// What a fragment shader gives out, and what a lone one takes in, become plain variables.
  void translate_variable(const Variable &variable) {
    const std::string_view storage = variable.storage;
    const bool is_output = storage == "out" && stage_ != Stage::vertex;
    if (is_output) {
      take_output(variable);
    } else if (storage == "in" || storage == "out" || storage == "varying") {
      take_varying(variable);
    }
    if ((storage.empty() || is_output) && !variable.has_value && !variable.length) {
      replace(variable.name, fmt::format("{} = {}(0)", ported(variable.name), variable.type));
    }
  }

  void take_output(const Variable &variable) {
    if (!result_.output.empty()) {
      fail("{}: several outputs are not supported, and '{}' is a second one", source_.where,
           variable.name);
    }
    replace(variable.storage, "");
    result_.output =
        fmt::format(fmt::runtime(variable.type == "vec4" ? "{}" : "vec4(vec3({}), 1.0)"),
                    ported(variable.name));
  }

  void take_varying(const Variable &variable) {
    if (stage_ != Stage::lone_fragment) {
      replace(variable.storage, !is_modern_ ? "varying" : (stage_ == Stage::vertex ? "out" : "in"));
      return;
    }
    if (!variable.type.starts_with("vec") || variable.length) {
      fail("{}: the varying '{}' needs a vertex shader", source_.where, variable.name);
    }
    replace(variable.storage, "");
    const bool is_colour =
        variable.type != "vec2" && variable.name.find("olo") != std::string_view::npos;
    result_.setup += fmt::format("{} = {}({}); ", ported(variable.name), variable.type,
                                 is_colour ? "1.0" : "gpgpu_places[0]");
  }

  const ForeignStage &source_;
  Stage stage_;
  bool is_modern_;
  Translation result_;
  std::string code_;
  std::vector<Token> tokens_;
  std::set<std::string_view> taken_;
  /// From a place in `code_` to the length of what is replaced there, and the new text.
  std::map<const char *, std::pair<std::size_t, std::string>> edits_;
};

} // namespace

Translation translate(const ForeignStage &source, Stage stage, Dialect dialect) {
  return Translator(source, stage, dialect).translate();
}

} // namespace gpgpu::shading
