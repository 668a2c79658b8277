#include "io/shaders/effect.hpp"
#include "io/words.hpp"
#include "shader/conditionals.hpp"
#include "shader/declarations.hpp"
#include "shader/source_text.hpp"

namespace gpgpu::io {
namespace {

constexpr std::string_view shadertoy_uniforms =
    "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;"
    "uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate;"
    "uniform float iTime, iGlobalTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];"
    "uniform int iFrame;";

std::vector<Effect::Parameter> uniforms_in(std::string_view glsl) {
  const std::vector<shading::Token> tokens = shading::code_tokens(glsl);
  std::vector<Effect::Parameter> parameters;
  for (const shading::Variable &variable : shading::variables_in(glsl)) {
    if (variable.storage != "uniform") {
      continue;
    }
    if (variable.name == "{") {
      fail("the uniform block '{}' is not supported", variable.type);
    }
    if (variable.type.find("sampler") != std::string::npos &&
        (variable.type != "sampler2D" || variable.length)) {
      fail("only single sampler2D inputs are supported, and '{}' is {} {}", variable.name,
           variable.length ? "an array of" : "a", variable.type);
    }
    const auto is_it = [&](const shading::Token &token) { return token.text == variable.name; };
    parameters.push_back(
        {.name = std::string(variable.name),
         .type = std::string(variable.type),
         .length = variable.length ? number_in<std::size_t>(*variable.length).value_or(0) : 1,
         .is_optional =
             variable.has_value || std::count_if(tokens.begin(), tokens.end(), is_it) == 1});
  }
  return parameters;
}

bool defines(std::string_view glsl, std::string_view macro) {
  const std::vector<shading::Token> tokens = shading::code_tokens(glsl);
  return std::adjacent_find(tokens.begin(), tokens.end(),
                            [&](const shading::Token &a, const shading::Token &b) {
                              return a.text == "define" && b.text == macro;
                            }) != tokens.end();
}

} // namespace

bool Effect::uses(std::string_view name) const {
  return shading::mentions(code.fragment.text, name) ||
         (code.vertex && shading::mentions(code.vertex->text, name));
}

const Effect::Parameter *Effect::find(std::string_view name) const {
  const auto found = std::find_if(parameters.begin(), parameters.end(),
                                  [&](const Parameter &each) { return each.name == name; });
  return found == parameters.end() ? nullptr : &*found;
}

bool Effect::uses_mipmaps() const {
  const std::vector<shading::Token> tokens = shading::code_tokens(code.fragment.text);
  // Of each open parenthesis: the commas so far, counted only in a call of `texture`.
  std::vector<std::optional<int>> open;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].text == "(") {
      open.push_back(tokens[at - 1].is_among(
                         {"texture", "texture2D", "textureLod", "texture2DLod", "texture2DLodEXT"})
                         ? std::optional(0)
                         : std::nullopt);
    } else if (tokens[at].text == ")" && !open.empty()) {
      open.pop_back();
    } else if (tokens[at].text == "," && !open.empty() && open.back() && ++*open.back() == 2) {
      return true;
    }
  }
  return false;
}

Effect read_glsl(const std::filesystem::path &file, const std::string &text) {
  Effect effect;
  shading::ForeignStage &stage = effect.code.fragment;
  stage = {file.string(), text,
           shading::active_code(text, shading::mentions(text, "mainImage") ? 300 : 100)};
  effect.parameters = uniforms_in(stage.text);
  const bool is_shadertoy = effect.uses("mainImage") && !effect.uses("main");
  for (const char *name : {"mainSound", "mainCubemap", "mainVR"}) {
    if (effect.uses(name) && !effect.uses("mainImage")) {
      fail("Shadertoy's {} is not supported", name);
    }
  }
  for (Effect::Parameter &usual : uniforms_in(shadertoy_uniforms)) {
    if ((is_shadertoy || effect.uses(usual.name)) && effect.find(usual.name) == nullptr &&
        !defines(stage.text, usual.name)) {
      stage.before += fmt::format("uniform {} {}{};\n", usual.type, usual.name,
                                  usual.length > 1 ? fmt::format("[{}]", usual.length) : "");
      effect.parameters.push_back(usual);
    }
  }
  std::stable_partition(effect.parameters.begin(), effect.parameters.end(),
                        [&](const Effect::Parameter &each) { return effect.uses(each.name); });
  // Shadertoy leaves a channel black, but a shader without any of its pictures is a mistake.
  const auto first = std::find_if(effect.parameters.begin(), effect.parameters.end(),
                                  std::mem_fn(&Effect::Parameter::is_image));
  if (first != effect.parameters.end() && first->name.starts_with("iChannel")) {
    first->is_optional = !effect.uses(first->name);
  }
  if (is_shadertoy) {
    stage.before += defines(stage.text, "HW_PERFORMANCE") ? "" : "#define HW_PERFORMANCE 1\n";
    stage.after = "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }\n";
    effect.is_opaque = true;
    effect.border = Border::wrap;
  }
  return effect;
}

} // namespace gpgpu::io
