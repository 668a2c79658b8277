#include "io/shaders/effect.hpp"
#include "io/words.hpp"
#include "shader/source_text.hpp"
#include "shader/tokens.hpp"

#include <array>

namespace gpgpu::io {
namespace {

using Tokens = std::span<const shading::Token>;

constexpr std::string_view shadertoy_uniforms =
    "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;"
    "uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate;"
    "uniform float iTime, iGlobalTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];"
    "uniform int iFrame;";

/// Adds the names of one declaration, which starts at its type.
void add_declared(Tokens words, std::vector<Effect::Parameter> &parameters) {
  const std::string type(words[0].text);
  int depth = 0;
  for (std::size_t at = 1; at + 2 < words.size() && words[at].text != ";"; ++at) {
    const std::string_view word = words[at].text;
    if (at == 1 || (depth == 0 && words[at - 1].text == ",")) {
      const bool is_array = words[at + 1].text == "[";
      parameters.push_back(
          {std::string(word), type,
           is_array ? number_in<std::size_t>(words[at + 2].text).value_or(0) : std::size_t{1}});
    }
    depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
    parameters.back().is_optional = parameters.back().is_optional || word == "=";
  }
}

std::vector<Effect::Parameter> uniforms_in(std::string_view glsl) {
  std::vector<shading::Token> tokens = shading::code_tokens(glsl);
  std::erase_if(tokens, [](const shading::Token &token) {
    return token.text == "lowp" || token.text == "mediump" || token.text == "highp";
  });
  tokens.resize(tokens.size() + 3, {shading::Token::Kind::symbol, ";"});
  std::vector<Effect::Parameter> parameters;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == "uniform") {
      add_declared(Tokens(tokens).subspan(at + 1), parameters);
    }
  }
  for (Effect::Parameter &parameter : parameters) {
    const auto is_it = [&](const shading::Token &token) { return token.text == parameter.name; };
    parameter.is_optional =
        parameter.is_optional || std::count_if(tokens.begin(), tokens.end(), is_it) == 1;
  }
  return parameters;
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

Effect read_glsl(const std::filesystem::path &file, const std::string &text) {
  Effect effect{.code = {}, .parameters = uniforms_in(text)};
  shading::ForeignStage &stage = effect.code.fragment;
  stage = {file.string(), text};
  const bool is_shadertoy = effect.uses("mainImage") && !effect.uses("main");
  for (const char *name : {"mainSound", "mainCubemap", "mainVR"}) {
    if (effect.uses(name) && !effect.uses("mainImage")) {
      fail("Shadertoy's {} is not supported", name);
    }
  }
  for (const Effect::Parameter &parameter : effect.parameters) {
    if (parameter.name == "{") {
      fail("the uniform block '{}' is not supported", parameter.type);
    }
    if (parameter.type.find("sampler") != std::string::npos &&
        (!parameter.is_image() || parameter.length != 1)) {
      fail("only single sampler2D inputs are supported, and '{}' is {} {}", parameter.name,
           parameter.length != 1 ? "an array of" : "a", parameter.type);
    }
  }
  for (Effect::Parameter &usual : uniforms_in(shadertoy_uniforms)) {
    if (effect.uses(usual.name) && effect.find(usual.name) == nullptr &&
        text.find("#define " + usual.name) == std::string::npos) {
      stage.before += fmt::format("uniform {} {}{};\n", usual.type, usual.name,
                                  usual.length > 1 ? fmt::format("[{}]", usual.length) : "");
      usual.is_optional = false;
      effect.parameters.push_back(usual);
    }
  }
  if (is_shadertoy) {
    stage.after = "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }\n";
    effect.is_opaque = true;
    effect.border = Border::wrap;
  }
  return effect;
}

} // namespace gpgpu::io
