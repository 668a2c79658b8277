#include "shader/library.hpp"

#include "shader/cost.hpp"
#include "shader/embedded.hpp"
#include "shader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpgpu::shading {
namespace {

/// The name of a macro or a function.
std::string_view defined_name(const std::vector<Token> &tokens) {
  return tokens.at(tokens[0].text == "#" ? 2 : 1).text;
}

struct Declarations {
  std::string vertex;
  std::string fragment;
  int samplers = 0;
  int vectors = 0;
};

/// The first `flat_vectors` vectors are the vertex shader's, which relays them. It does so under a
/// condition that always holds, or the linker would turn them back into uniforms.
Declarations declare(const std::vector<Uniform> &uniforms, int flat_vectors) {
  Declarations all;
  std::string members;
  std::string relay;
  for (const Uniform &uniform : uniforms) {
    const std::string text =
        fmt::format("{} {}{};\n", uniform.type, uniform.name,
                    uniform.length > 0 ? fmt::format("[{}]", uniform.length) : "");
    const bool is_sampler = uniform.type.find("sampler") != std::string::npos;
    (is_sampler ? all.samplers : all.vectors) += std::max(uniform.length, 1);
    const bool is_relayed = !is_sampler && all.vectors <= flat_vectors;
    (is_relayed ? all.vertex : all.fragment) += "uniform " + text;
    for (int at = 0; is_relayed && at < std::max(uniform.length, 1); ++at) {
      relay += fmt::format("  relayed.{0}{1} = always ? {0}{1} : {2}(0);\n", uniform.name,
                           uniform.length > 0 ? fmt::format("[{}]", at) : "", uniform.type);
    }
    members += is_relayed ? "  flat " + text : "";
  }
  if (!members.empty()) {
    all.vertex += fmt::format("out Uniforms {{\n{}}} relayed;\n", members);
    all.fragment += fmt::format("in Uniforms {{\n{}}};\n", members);
  }
  all.vertex += fmt::format("void relay_uniforms(bool always) {{\n{}}}\n", relay);
  return all;
}

} // namespace

Library::Library(const Capabilities &capabilities) : capabilities_(capabilities) {
  const Dialect dialect = capabilities.dialect;
  if (!capabilities.float_work) {
    add_file("dialect/pictures_only");
  }
  add_file(fmt::format("dialect/{}", name_of(dialect)));
  if (dialect != Dialect::gl33) {
    add_file("dialect/legacy");
  }
  for (const char *name : {"dialect/numbers", "storage/floats", "storage/bytes", "storage/fixed",
                           "kernels/border", "kernels/arithmetic", "kernels/transcendental",
                           "kernels/sorting", "kernels/fourier", "kernels/colour"}) {
    add_file(name);
  }
}

void Library::add_file(std::string_view name) {
  for (std::string_view rest = embedded(name); !rest.empty();) {
    const std::string_view paragraph = rest.substr(0, std::min(rest.find("\n\n"), rest.size() - 1));
    rest.remove_prefix(std::min(paragraph.size() + 2, rest.size()));
    if (paragraph.starts_with("#version")) {
      header_ = paragraph;
    } else if (const std::vector<Token> tokens = code_tokens(paragraph); !tokens.empty()) {
      definitions_.push_back(analyse(paragraph));
      index_.emplace(defined_name(tokens), definitions_.size() - 1);
    }
  }
}

Library::Definition Library::analyse(std::string_view text) const {
  Definition definition{.text = text, .uses = {}, .cost = {}};
  definition.cost = cost_of(code_tokens(text), [&](std::string_view name) -> const ShaderCost * {
    const auto found = index_.find(name);
    return found == index_.end() ? nullptr
                                 : &definitions_[definition.uses.emplace_back(found->second)].cost;
  });
  return definition;
}

std::string Library::assemble(std::string_view stage, std::string_view declarations,
                              const Definition &code) const {
  std::vector<bool> needed(definitions_.size());
  const auto need = [&](const Definition &user) {
    for (const std::size_t used : user.uses) {
      needed[used] = true;
    }
  };
  need(code);
  for (std::size_t at = definitions_.size(); at-- > 0;) {
    if (needed[at]) {
      need(definitions_[at]);
    }
  }
  const std::size_t version = std::min(header_.find('\n'), header_.size());
  std::string text = fmt::format("{}\n#define {}{}\n\n{}\n", header_.substr(0, version), stage,
                                 header_.substr(version), declarations);
  for (std::size_t at = 0; at < definitions_.size(); ++at) {
    if (needed[at]) {
      text += fmt::format("{}\n\n", definitions_[at].text);
    }
  }
  return text.append(code.text);
}

Shader Library::link(std::vector<Uniform> uniforms, std::string_view code) const {
  uniforms.insert(uniforms.begin(), {"vec4", "special"});
  const Definition main = analyse(code);
  const Declarations declarations = declare(uniforms, capabilities_.flat_vectors);
  return {.vertex =
              assemble("VERTEX_SHADER", declarations.vertex, analyse(embedded("dialect/quad"))),
          .fragment = assemble(capabilities_.has_half_floats() ? "HALF_FLOATS" : "FRAGMENT_SHADER",
                               declarations.fragment, main),
          .cost = {main.cost.instructions, main.cost.fetches, declarations.samplers,
                   declarations.vectors}};
}

} // namespace gpgpu::shading
