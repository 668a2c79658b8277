#include "shader/foreign.hpp"

#include "core/fail.hpp"
#include "shader/embedded.hpp"
#include "shader/source_text.hpp"
#include "shader/translation.hpp"

namespace gpgpu::shading {
namespace {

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
                     dialect == Dialect::gl33 && stage.version > 330
                         ? fmt::format("#version {}", stage.version)
                         : std::string(own.substr(0, version)),
                     stage.extensions, usual_extensions(dialect), defines, own.substr(version));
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
  const ForeignStage covering{"", "", "void main() { gpgpu_cover(); }"};
  const Translation vertex =
      translate(code.vertex.value_or(covering), Stage::vertex, capabilities.dialect);
  const Translation fragment = translate(
      code.fragment, code.vertex ? Stage::fragment : Stage::lone_fragment, capabilities.dialect);
  const auto [before, after] = wrapper();
  Shader shader;
  shader.vertex = fmt::format("{}{}{}{}", header_of(vertex, "#define VERTEX_SHADER", library),
                              before, vertex.text, after);
  // Programs are cached by their fragment shader, which therefore names its vertex shader.
  const std::string defines = fmt::format(
      "// Vertex shader {:x}\n#define GPGPU_SETUP {}\n#define GPGPU_OUTPUT {}{}{}{}",
      std::hash<std::string>()(shader.vertex), fragment.setup,
      fragment.output.empty() ? "gpgpu_colour[0]" : fragment.output,
      code.loops() && capabilities.software ? "\n#define GPGPU_WATCHES_LOOPS" : "",
      capabilities.needs_proof() ? fmt::format("\n#define GPGPU_PROOF {}", proof_colour) : "",
      capabilities.has_half_floats() ? "\n#define HALF_FLOATS" : "");
  shader.fragment =
      fmt::format("{}{}{}{}", header_of(fragment, defines, library), before, fragment.text, after);
  return shader;
}

} // namespace gpgpu::shading
