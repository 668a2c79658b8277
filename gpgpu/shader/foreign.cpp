#include "shader/foreign.hpp"

#include "core/fail.hpp"
#include "shader/embedded.hpp"
#include "shader/source_text.hpp"
#include "shader/tokens.hpp"
#include "shader/user_code.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

namespace gpgpu::shading {
namespace {

using Words = std::initializer_list<std::string_view>;

bool is_among(std::string_view word, Words words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_type(std::string_view word) {
  return is_among(word, {"float", "int", "bool", "void", "sampler2D"}) ||
         (word.size() <= 5 && (word.find("vec") <= 1 || word.starts_with("mat")) &&
          word.back() >= '2' && word.back() <= '4');
}

/// Names that older GLSL leaves free, and that newer GLSL or the wrapper takes.
bool is_taken(std::string_view word) {
  return is_among(word, {"texture", "sample", "smooth",    "flat",      "layout",      "filter",
                         "common",  "active", "partition", "buffer",    "shared",      "patch",
                         "precise", "case",   "uint",      "input",     "output",      "half",
                         "round",   "trunc",  "inverse",   "transpose", "determinant", "sinh",
                         "cosh",    "tanh",   "special",   "corner",    "targets",     "main"});
}

enum class Stage { vertex, fragment };

/// Rewrites one stage word by word, so that its lines stay where they are.
class Translation {
public:
  Translation(const ForeignStage &source, Stage stage, bool has_partner, Dialect dialect)
      : source_(source), stage_(stage), has_partner_(has_partner),
        is_modern_(dialect == Dialect::gl33), text_(without_comments(source.text)),
        code_(source.before + without_directives() + "\n" + source.after),
        tokens_(code_tokens(code_)) {
    for (std::size_t at = 1; at < tokens_.size(); ++at) {
      if (is_type(word(at - 1)) && is_taken(word(at))) {
        taken_.insert(word(at));
      }
    }
    if (!taken_.contains("main")) {
      fail("{}: expected a function main or mainImage", source.where);
    }
    for (std::size_t at = 0; at < tokens_.size();) {
      at = translate(at);
    }
  }

  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] const std::string &extensions() const { return extensions_; }
  /// Statements that give the varyings their values.
  [[nodiscard]] const std::string &setup() const { return setup_; }
  [[nodiscard]] const std::string &output() const { return output_; }

  [[nodiscard]] std::string text() const {
    std::string text;
    const char *copied = code_.data();
    for (const auto &[at, replacement] : replacements_) {
      text.append(copied, word(at).data()).append(replacement);
      copied = word(at).data() + word(at).size();
    }
    text.append(copied, code_.data() + code_.size());
    const auto first = std::count(source_.before.begin(), source_.before.end(), '\n');
    return with_origins(text, source_.where, text_, static_cast<std::size_t>(first));
  }

private:
  [[nodiscard]] std::string_view word(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }

  /// Those that must come first are noted for the header.
  std::string without_directives() {
    std::vector<std::string_view> lines = lines_of(text_);
    for (std::string_view &line : lines) {
      const std::vector<Token> words = code_tokens(line);
      const std::string_view name = words.size() > 2 && words[0].text == "#" ? words[1].text : "";
      if (name == "include") {
        fail("{}: #include is not supported", source_.where);
      }
      if (name == "version" && words.back().text != "es") {
        std::from_chars(words[2].text.data(), line.data() + line.size(), version_);
      } else if (name == "extension" && words[2].text != "all") {
        extensions_ += fmt::format("#extension {} : enable\n", words[2].text);
      }
      line = is_among(name, {"version", "extension", "line"}) ? "" : line;
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
  }

  /// Returns the position after `last`.
  std::size_t drop_through(std::size_t at, std::string_view last) {
    for (; at < tokens_.size() && word(at) != last; ++at) {
      replacements_[at] = "";
    }
    if (at < tokens_.size()) {
      replacements_[at] = "";
    }
    return at + 1;
  }

  std::size_t translate(std::size_t at) {
    const std::string_view now = word(at);
    // Braces may be unbalanced between the branches of an #if. Only a parameter is in parentheses.
    const bool is_parameter = at > 0 && is_among(word(at - 1), {"(", ",", "const"});
    if (taken_.contains(now)) {
      replacements_[at] = user_name(now);
    } else if (now == "precision") {
      return drop_through(at, ";"); // The device's best serves for any that is asked for.
    } else if (now == "layout" && word(at + 1) == "(" && word(at + 2) == "location") {
      return drop_through(at, ")");
    } else if (is_among(now, {"in", "out", "varying"}) && !is_parameter) {
      translate_interface(at);
    } else if (now == "gl_FragData" && word(at + 2) != "0") {
      fail("{}: several render targets (gl_FragData) are not supported", source_.where);
    } else if (const std::optional<std::string_view> other = counterpart(now)) {
      replacements_[at] = *other;
    }
    return at + 1;
  }

  [[nodiscard]] std::optional<std::string_view> counterpart(std::string_view name) const {
    if (is_among(name, {"lowp", "mediump", "highp"}) ||
        (!has_partner_ && is_among(name, {"flat", "smooth", "noperspective"}))) {
      return "";
    }
    if (is_among(name, {"texture", "texture2D"})) {
      return is_modern_ ? "texture" : "texture2D";
    }
    if (is_modern_ && is_among(name, {"texture2DLod", "texture2DLodEXT"})) {
      return "textureLod";
    }
    static const std::map<std::string_view, std::string_view> built_in{
        {"gl_FragColor", "gpgpu_colour[0]"}, {"gl_FragData", "gpgpu_colour"},
        {"gl_TexCoord", "gpgpu_places"},     {"gl_Color", "vec4(1.0)"},
        {"ftransform", "gpgpu_position"},    {"texture2DProj", "gpgpu_projected"}};
    const auto found = built_in.find(name);
    return found != built_in.end() ? std::optional(found->second) : std::nullopt;
  }

  /// What a lone fragment shader takes in and gives out becomes plain variables.
  void translate_interface(std::size_t at) {
    const bool is_output = word(at) == "out" && stage_ == Stage::fragment;
    if (has_partner_ && !is_output) {
      replacements_[at] = !is_modern_ ? "varying" : (stage_ == Stage::vertex ? "out" : "in");
      return;
    }
    replacements_[at] = "";
    at += is_type(word(at + 1)) ? 1 : 2;
    const std::string_view type = word(at);
    do {
      const std::string_view name = word(at + 1);
      if (is_output) {
        take_output(type, name);
      } else if (name.find("olo") != std::string_view::npos) {
        setup_ += fmt::format("  {} = {}(1.0);\n", name, type);
      } else if (type.starts_with("vec") && word(at + 2) != "[") {
        setup_ += fmt::format("  {} = {}(gpgpu_places[0]);\n", name, type);
      } else {
        fail("{}: the varying '{}' needs a vertex shader", source_.where, name);
      }
      at += 2;
    } while (word(at) == ",");
  }

  void take_output(std::string_view type, std::string_view name) {
    const std::string value =
        fmt::format(fmt::runtime(type == "vec4" ? "{}" : "vec4(vec3({}), 1.0)"),
                    taken_.contains(name) ? user_name(name) : std::string(name));
    if (!output_.empty() && output_ != value) {
      fail("{}: several outputs are not supported, and '{}' is a second one", source_.where, name);
    }
    output_ = value;
  }

  const ForeignStage &source_;
  Stage stage_;
  bool has_partner_;
  bool is_modern_;
  int version_ = 0;
  std::string extensions_;
  std::string text_;
  std::string code_;
  std::vector<Token> tokens_;
  std::set<std::string_view> taken_;
  std::map<std::size_t, std::string> replacements_;
  std::string setup_;
  std::string output_;
};

/// What other hosts have, where the driver has it too: derivatives, and lenient conversions.
std::string_view usual_extensions(Dialect dialect) {
  if (dialect == Dialect::gl33) {
    return "#extension GL_ARB_gpu_shader5 : enable\n"
           "#extension GL_ARB_shading_language_420pack : enable\n";
  }
  return dialect == Dialect::gles2 ? "#extension GL_OES_standard_derivatives : enable\n" : "";
}

std::string header_of(const Translation &stage, std::string_view defines, const Library &library) {
  const std::string_view own = library.header();
  const std::size_t version = std::min(own.find('\n'), own.size());
  const Dialect dialect = library.capabilities().dialect;
  return fmt::format("{}\n{}{}{}{}\n",
                     dialect == Dialect::gl33 && stage.version() > 330
                         ? fmt::format("#version {}", stage.version())
                         : std::string(own.substr(0, version)),
                     stage.extensions(), usual_extensions(dialect), defines, own.substr(version));
}

/// The parts of glsl/dialect/foreign.glsl before and after the user's code.
std::pair<std::string_view, std::string_view> wrapper() {
  constexpr std::string_view gap = "// The user's code.\n";
  const std::string_view all = embedded("dialect/foreign");
  return {all.substr(0, all.find(gap)), all.substr(all.find(gap) + gap.size())};
}

} // namespace

bool ForeignCode::loops() const {
  return mentions(fragment.text, "for") || mentions(fragment.text, "while");
}

std::string ForeignCode::signature() const {
  return fragment.where + fragment.before + fragment.text + (vertex ? vertex->text : "");
}

Shader port(const ForeignCode &code, const Library &library) {
  const Capabilities &capabilities = library.capabilities();
  const ForeignStage covering{"", "void main() { gpgpu_cover(); }"};
  const Translation vertex(code.vertex ? *code.vertex : covering, Stage::vertex, true,
                           capabilities.dialect);
  const Translation fragment(code.fragment, Stage::fragment, code.vertex.has_value(),
                             capabilities.dialect);
  const auto [before, after] = wrapper();
  std::string setup = fragment.setup();
  std::replace(setup.begin(), setup.end(), '\n', ' ');
  Shader shader;
  shader.vertex = fmt::format("{}{}{}{}", header_of(vertex, "#define VERTEX_SHADER", library),
                              before, vertex.text(), after);
  // Programs are cached by their fragment shader, which therefore names its vertex shader.
  const std::string defines = fmt::format(
      "// Vertex shader {:x}\n#define GPGPU_SETUP {}\n#define GPGPU_OUTPUT {}{}{}{}",
      std::hash<std::string>()(shader.vertex), setup,
      fragment.output().empty() || mentions(code.fragment.text, "gl_FragColor") ? "gpgpu_colour[0]"
                                                                                : fragment.output(),
      code.loops() && capabilities.software ? "\n#define GPGPU_WATCHES_LOOPS" : "",
      capabilities.needs_proof() ? fmt::format("\n#define GPGPU_PROOF {}", proof_colour) : "",
      capabilities.has_half_floats() ? "\n#define HALF_FLOATS" : "");
  shader.fragment = fmt::format("{}{}{}{}", header_of(fragment, defines, library), before,
                                fragment.text(), after);
  return shader;
}

} // namespace gpgpu::shading
