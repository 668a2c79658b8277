#include "io/shaders/uniforms.hpp"

#include "io/words.hpp"
#include "shader/declarations.hpp"

#include <fmt/chrono.h>

#include <cmath>

namespace gpgpu::io {
namespace {

using Numbers = std::vector<double>;

/// `iTime`, `u_time`, `uTime`, `TIME` and `time` are all "time".
std::string stem_of(std::string_view name) {
  if (name.starts_with("u_")) {
    name.remove_prefix(2);
  } else if (name.size() > 1 && (name[0] == 'i' || name[0] == 'u') && name[1] <= 'Z') {
    name.remove_prefix(1);
  }
  return lower_case(name);
}

Numbers date(int first_month) {
  const std::time_t seconds = std::time(nullptr);
  const std::tm now = *std::localtime(&seconds); // NOLINT(concurrency-mt-unsafe)
  return {now.tm_year + 1900.0, static_cast<double>(now.tm_mon + first_month),
          static_cast<double>(now.tm_mday), now.tm_hour * 3600.0 + now.tm_min * 60.0 + now.tm_sec};
}

Numbers sides_of(Point size) {
  return {static_cast<double>(size.x), static_cast<double>(size.y), 1};
}

std::optional<Numbers> size_of_an_image(const std::string &name, const Moment &moment) {
  Numbers channels(12);
  for (const auto &[image, size] : moment.image_sizes) {
    const Numbers sides = sides_of(size);
    if (name == fmt::format("_{}_imgSize", image) || name == image + "Resolution") {
      return sides;
    }
    if (name == fmt::format("_{}_imgRect", image)) {
      return Numbers{0, 0, sides[0], sides[1]};
    }
    if (image.size() == 9 && image >= "iChannel0" && image <= "iChannel3") {
      std::copy(sides.begin(), sides.end(), channels.begin() + 3 * (image.back() - '0'));
    }
  }
  return name == "iChannelResolution" ? std::optional(channels) : std::nullopt;
}

std::optional<Numbers> usual_value(const std::string &name, const Moment &moment) {
  const auto frame = static_cast<double>(moment.frame);
  const std::map<std::string_view, Numbers> table{{"time", {moment.time}},
                                                  {"globaltime", {moment.time}},
                                                  {"channeltime", Numbers(4, moment.time)},
                                                  {"timedelta", {moment.time_step}},
                                                  {"delta", {moment.time_step}},
                                                  {"frame", {frame}},
                                                  {"frameindex", {frame}},
                                                  {"framerate", {moment.fps}},
                                                  {"samplerate", {44100}},
                                                  {"passindex", {static_cast<double>(moment.pass)}},
                                                  {"resolution", sides_of(moment.size)},
                                                  {"rendersize", sides_of(moment.size)},
                                                  {"mouse", {0}}};
  const std::string stem = stem_of(name);
  if (stem == "date") {
    return date(name == "DATE" ? 1 : 0);
  }
  return table.contains(stem) ? table.at(stem) : size_of_an_image(name, moment);
}

} // namespace

bool follows_the_clock(std::string_view name) {
  return stem_of(name) == "date" || usual_value(std::string(name), {}) !=
                                        usual_value(std::string(name), {.time = 1, .frame = 1});
}

Numbers numbers_for(const Effect::Parameter &parameter, const Operand &given) {
  const std::size_t width = shading::numbers_in_type(parameter.type);
  if (width == 0) {
    fail("'{}' is a {}, which cannot be set", parameter.name, parameter.type);
  }
  Numbers numbers;
  if (const Array *array = given.array()) {
    const std::vector<float> values =
        array->size() <= 4096 ? array->to_vector() : std::vector<float>();
    numbers.assign(values.begin(), values.end());
  } else {
    numbers.push_back(given.integer() != nullptr ? static_cast<double>(*given.integer())
                                                 : given.number());
  }
  if (parameter.preset.size() == 4 && numbers.size() == 3) {
    numbers.push_back(1); // A colour is opaque.
  }
  if (parameter.length != 0 ? numbers.size() != width * parameter.length
                            : numbers.size() % width != 0) {
    fail("expected {} number(s) for the {} '{}', got {}", width * parameter.length, parameter.type,
         parameter.name, given.array() != nullptr ? given.array()->size() : 1);
  }
  for (const double number : numbers) {
    if (parameter.type[0] == 'i' &&
        (number != std::floor(number) || std::abs(number) > 2147483647)) {
      fail("expected whole numbers for the {} '{}', got {}", parameter.type, parameter.name,
           number);
    }
  }
  return numbers;
}

std::vector<graph::Foreign::Uniform> uniforms_of(const Effect &effect,
                                                 const std::map<std::string, Numbers> &given,
                                                 const Moment &moment) {
  std::vector<graph::Foreign::Uniform> uniforms;
  for (const Effect::Parameter &parameter : effect.parameters) {
    const std::string &name = parameter.name;
    if (parameter.is_image()) {
      continue;
    }
    if (given.contains(name) || !parameter.preset.empty()) {
      uniforms.push_back(
          {name, parameter.type, given.contains(name) ? given.at(name) : parameter.preset});
    } else if (std::optional<Numbers> usual = usual_value(name, moment);
               usual && shading::numbers_in_type(parameter.type) > 0) {
      usual->resize(shading::numbers_in_type(parameter.type) * parameter.length);
      uniforms.push_back({name, parameter.type, *usual});
    } else if (!parameter.is_optional) {
      fail("the uniform {} '{}' needs a value{}", parameter.type, name,
           shading::numbers_in_type(parameter.type) == 0 ? ", and its type is not supported" : "");
    }
  }
  return uniforms;
}

} // namespace gpgpu::io
