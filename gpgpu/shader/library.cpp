#include "shader/library.hpp"

#include "shader/embedded.hpp"
#include "shader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpgpu::shader {
namespace {

/// A macro, a uniform and a function all have their name in second or third place.
std::string_view defined_name(const std::vector<Token> &tokens) {
  return tokens.at(tokens[0].text == "#" || tokens[0].text == "uniform" ? 2 : 1).text;
}

bool is_constructor(std::string_view name) {
  return name == "float" || name == "int" || name.find("vec") <= 1;
}

bool is_operator(const Token &token) {
  return token.kind == Token::Kind::symbol &&
         std::string_view("+-*/<>?&|").find(token.text) != std::string_view::npos;
}

} // namespace

Library::Library(Dialect dialect) {
  add_file(fmt::format("dialect/{}", name_of(dialect)));
  if (dialect != Dialect::gl33) {
    add_file("dialect/legacy");
  }
  for (const char *name : {"dialect/numbers", "storage/floats", "storage/bytes", "storage/fixed",
                           "kernels/border", "kernels/arithmetic", "kernels/transcendental"}) {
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
      // Its own name, in its head, has been counted as a call.
      ShaderCost &cost = definitions_.back().cost;
      cost.instructions = std::max(cost.instructions - 1, 0);
      index_.emplace(defined_name(tokens), definitions_.size() - 1);
    }
  }
}

Library::Definition Library::analyse(std::string_view text) const {
  Definition definition{.text = text, .uses = {}, .cost = {}};
  ShaderCost &cost = definition.cost;
  const std::vector<Token> tokens = code_tokens(text);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view word = tokens[at].text;
    const bool is_call = tokens[at].kind == Token::Kind::name && at + 1 < tokens.size() &&
                         tokens[at + 1].text == "(";
    if (const auto found = index_.find(word); found != index_.end()) {
      definition.uses.push_back(found->second);
      cost.instructions += definitions_[found->second].cost.instructions;
      cost.fetches += definitions_[found->second].cost.fetches;
    } else if (is_call && (word.starts_with("texture") || word == "texelFetch")) {
      ++cost.fetches;
    } else if (is_call ? !is_constructor(word) : is_operator(tokens[at])) {
      ++cost.instructions;
    }
  }
  return definition;
}

Shader Library::link(std::string_view code) const {
  const Definition main = analyse(code);
  std::vector<bool> needed(definitions_.size());
  const auto need = [&](const Definition &user) {
    for (const std::size_t used : user.uses) {
      needed[used] = true;
    }
  };
  need(main);
  for (std::size_t at = definitions_.size(); at-- > 0;) {
    if (needed[at]) {
      need(definitions_[at]);
    }
  }
  Shader shader{.text = fmt::format("{}\n\n", header_), .cost = main.cost};
  for (std::size_t at = 0; at < definitions_.size(); ++at) {
    if (needed[at]) {
      shader.text += fmt::format("{}\n\n", definitions_[at].text);
    }
  }
  shader.text += code;
  return shader;
}

std::string Library::vertex_shader() const { return link(embedded("dialect/quad")).text; }

} // namespace gpgpu::shader
