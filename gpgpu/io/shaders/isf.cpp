#include "io/file.hpp"
#include "io/shaders/effect.hpp"
#include "io/words.hpp"
#include "shader/conditionals.hpp"
#include "shader/embedded.hpp"
#include "shader/tokens.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace gpgpu::io {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

/// It is written into GLSL, so it must be nothing but a name.
std::string name_in(const Json &value) {
  std::string name = value.get<std::string>();
  const std::vector<shading::Token> tokens = shading::tokenize(name);
  if (tokens.size() != 1 || tokens[0].kind != shading::Token::Kind::name) {
    fail("expected a GLSL name in the ISF header, got {}", shown(name));
  }
  return name;
}

/// Editors write a number as a number, a truth or a text.
double number_of(const Json &value) {
  if (value.is_string()) {
    const std::string text = value.get<std::string>();
    return text == "true" ? 1 : number_in<double>(text).value_or(0);
  }
  return value.is_boolean() ? static_cast<double>(value.get<bool>()) : value.get<double>();
}

Effect::Parameter input_of(const Json &input) {
  static const std::map<std::string, std::pair<std::string, std::size_t>> types{
      {"event", {"bool", 1}},     {"bool", {"bool", 1}},  {"long", {"int", 1}},
      {"float", {"float", 1}},    {"color", {"vec4", 4}}, {"point2D", {"vec2", 2}},
      {"image", {"sampler2D", 0}}};
  const std::string name = name_in(input.at("NAME"));
  const auto type = types.find(input.at("TYPE").get<std::string>());
  if (type == types.end()) {
    fail("the input '{}' is of type {}, which is not supported", name, input.at("TYPE").dump());
  }
  Effect::Parameter parameter{name, type->second.first};
  const Json menu = input.value("VALUES", Json::array());
  // A scalar is iterated as its one value.
  for (const Json &value :
       input.value("DEFAULT", menu.empty() ? input.value("MIN", Json()) : menu[0])) {
    parameter.preset.push_back(number_of(value));
  }
  parameter.preset.resize(type->second.second, parameter.preset.size() == 3 ? 1 : 0);
  parameter.is_optional = name != "inputImage" && name != "startImage" && name != "endImage";
  return parameter;
}

Effect::Pass pass_of(const Json &pass, const Json &persistent_buffers) {
  Effect::Pass result{.target = pass.contains("TARGET") ? name_in(pass["TARGET"]) : ""};
  Json settings = pass;
  // The first version of ISF lists the persistent buffers apart.
  if (persistent_buffers.is_object() && persistent_buffers.contains(result.target)) {
    settings.update(persistent_buffers[result.target]);
    settings["PERSISTENT"] = true;
  }
  const auto size = [&](const char *key, const std::string &otherwise) {
    const Json formula = settings.value(key, Json(otherwise));
    return formula.is_string() ? formula.get<std::string>() : formula.dump();
  };
  result.width = size("WIDTH", result.width);
  result.height = size("HEIGHT", result.height);
  result.is_float = number_of(settings.value("FLOAT", Json(0))) > 0;
  result.is_persistent =
      number_of(settings.value("PERSISTENT", settings.value("persistent", Json(0)))) > 0 ||
      std::find(persistent_buffers.begin(), persistent_buffers.end(), result.target) !=
          persistent_buffers.end();
  return result;
}

void read_header(const Json &header, const fs::path &folder, Effect &effect) {
  for (const Json &input : header.value("INPUTS", Json())) {
    effect.parameters.push_back(input_of(input));
  }
  std::stable_partition(effect.parameters.begin(), effect.parameters.end(),
                        [](const Effect::Parameter &each) { return !each.is_optional; });
  if (effect.parameters.size() > 1 && effect.parameters[0].name == "endImage") {
    std::swap(effect.parameters[0], effect.parameters[1]);
  }
  const Json imports = header.value("IMPORTED", Json());
  for (const auto &import : imports.items()) {
    const std::string name = name_in(import.value().value("NAME", Json(import.key())));
    const Json &path = import.value().at("PATH");
    if (!path.is_string()) {
      fail("the import '{}' is a cube map, which is not supported", name);
    }
    effect.parameters.push_back(
        {.name = name, .type = "sampler2D", .imported = folder / path.get<std::string>()});
  }
  if (!header.value("PASSES", Json()).empty()) {
    effect.passes.clear();
  }
  for (const Json &pass : header.value("PASSES", Json())) {
    effect.passes.push_back(pass_of(pass, header.value("PERSISTENT_BUFFERS", Json())));
  }
}

/// What a host of ISF declares, for both stages.
std::string declarations_of(Effect &effect) {
  std::set<std::string> images;
  for (const Effect::Pass &pass : effect.passes) {
    images.insert(pass.target);
  }
  images.erase("");
  std::string text(shading::embedded("dialect/isf"));
  for (const std::string &target : images) {
    text += effect.find(target) == nullptr ? fmt::format("uniform sampler2D {};\n", target) : "";
  }
  for (const Effect::Parameter &parameter : effect.parameters) {
    if (parameter.is_image()) {
      images.insert(parameter.name);
    }
  }
  for (const std::string &image : images) {
    effect.parameters.push_back({fmt::format("_{}_imgSize", image), "vec2"});
    effect.parameters.push_back({fmt::format("_{}_imgRect", image), "vec4"});
    effect.parameters.push_back({fmt::format("_{}_flip", image), "bool", 1, {0}});
  }
  for (const auto &[name, type] : {std::pair{"TIME", "float"},
                                   {"TIMEDELTA", "float"},
                                   {"DATE", "vec4"},
                                   {"FRAMEINDEX", "int"},
                                   {"PASSINDEX", "int"},
                                   {"RENDERSIZE", "vec2"}}) {
    effect.parameters.push_back({name, type});
  }
  for (const Effect::Parameter &parameter : effect.parameters) {
    text += fmt::format("uniform {} {};\n", parameter.type, parameter.name);
  }
  return text;
}

/// `IMG_SIZE(name)` and `IMG_PIXEL(name, ...)` need the image's size, and GLSL ES 1.00 cannot paste
/// its name together: the calls get the size as a first argument.
std::string with_sizes(std::string_view glsl) {
  const std::vector<shading::Token> tokens = shading::code_tokens(glsl);
  std::string text;
  const char *copied = glsl.data();
  for (std::size_t at = 2; at < tokens.size(); ++at) {
    if (tokens[at - 2].text == "IMG_SIZE" || tokens[at - 2].text == "IMG_PIXEL") {
      text.append(copied, tokens[at].text.data());
      text += fmt::format("_{}_imgSize, ", tokens[at].text);
      copied = tokens[at].text.data();
    }
  }
  return text.append(copied, glsl.data() + glsl.size());
}

} // namespace

std::optional<Effect> read_isf(const fs::path &file, const std::string &text) {
  const std::size_t start = std::min(text.find("/*"), text.size() - 1);
  const std::size_t brace = text.find_first_not_of(" \t\r\n*", start + 2);
  if (brace == std::string::npos || text[brace] != '{' ||
      text.find_first_not_of(" \t\r\n", brace + 1) != text.find_first_of("\"}", brace) ||
      !shading::code_tokens(text.substr(0, start)).empty()) {
    return std::nullopt;
  }
  Effect effect;
  try {
    // Blank lines in front keep the parser's line numbers those of the file.
    const std::string lines(std::count(text.begin(), text.begin() + brace, '\n'), '\n');
    read_header(Json::parse(lines + text.substr(brace, text.find("*/", brace) - brace), nullptr,
                            true, true),
                file.parent_path(), effect);
  } catch (const Json::exception &error) {
    const std::string_view message = error.what();
    fail("the ISF header is not valid: {}", message.substr(message.find(' ') + 1));
  }
  const std::string declarations = declarations_of(effect);
  const auto stage = [&](const fs::path &path, std::string_view code) {
    return shading::ForeignStage{path.string(), std::string(code),
                                 with_sizes(shading::active_code(code, 120)), declarations};
  };
  effect.code.fragment = stage(file, text);
  if (const fs::path vertex = fs::path(file).replace_extension(".vs");
      vertex != file && fs::exists(vertex)) {
    effect.code.vertex = naming(vertex, [&] { return stage(vertex, as_text(read_file(vertex))); });
  }
  return effect;
}

} // namespace gpgpu::io
