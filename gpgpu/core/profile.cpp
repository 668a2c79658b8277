#include "core/profile.hpp"

#include "core/fail.hpp"

#include <fmt/ranges.h>

#include <array>

namespace gpgpu {
namespace {

constexpr Capabilities gl21() {
  return {.dialect = Dialect::gl21,
          .integer_textures = false,
          .buffer_textures = false,
          .flat_vectors = 0,
          .draw_work = Count{1} << 27};
}

constexpr Capabilities gles2() {
  Capabilities limits = gl21();
  limits.dialect = Dialect::gles2;
  limits.float_textures = false;
  limits.targets = 1;
  limits.shader.samplers = 8;
  return limits;
}

constexpr Capabilities pi3() {
  Capabilities limits = gles2();
  limits.wide_integers = false;
  limits.loops = Loops::unrolled;
  limits.max_texture = 2048;
  limits.shader.fetches = 96;
  limits.memory = 64 << 20;
  return limits;
}

constexpr Capabilities mali400() {
  Capabilities limits = gles2();
  limits.float_work = false;
  limits.precision_bits = 11;
  limits.wide_integers = false;
  limits.loops = Loops::unrolled;
  limits.max_texture = 4096;
  limits.shader.fetches = 64; // The chip states no limit, but has few registers.
  return limits;
}

constexpr Capabilities gma950() {
  Capabilities limits = gles2();
  limits.dialect = Dialect::gl21;
  limits.float_work = false;
  limits.wide_integers = false;
  limits.loops = Loops::none;
  limits.max_texture = 2048;
  limits.shader = {.instructions = 64, .fetches = 32, .samplers = 8, .uniform_vectors = 24};
  return limits;
}

constexpr std::array table{
    Profile{"gl33", "OpenGL 3.3 core", {}},
    Profile{"gl21", "OpenGL 2.1 with float textures", gl21()},
    Profile{"gles2", "OpenGL ES 2: RGBA8 only, one target", gles2()},
    Profile{"pi3", "The Raspberry Pi 0 to 3: gles2 with short shaders and 64 MB", pi3()},
    Profile{"mali400", "The Mali-400: gles2 with 16-bit arithmetic", mali400()},
    Profile{"gma950", "The GMA 950: gl21 with RGBA8 only, 64 instructions and no loops", gma950()},
};

} // namespace

std::span<const Profile> profiles() { return table; }

const Profile &profile_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Profile &profile : table) {
    if (profile.name == name) {
      return profile;
    }
    names.push_back(profile.name);
  }
  fail("profile: expected one of {}, got '{}'", fmt::join(names, ", "), name);
}

Capabilities limits_of_chip(std::string_view renderer) {
  const auto mentions = [&](std::string_view part) {
    return renderer.find(part) != std::string_view::npos;
  };
  if (mentions("VC4") || mentions("VideoCore IV")) {
    return pi3();
  }
  return mentions("Mali-4") || mentions("Mali4") ? mali400() : Capabilities{};
}

} // namespace gpgpu
