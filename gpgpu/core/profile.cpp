#include "core/profile.hpp"

#include "core/fail.hpp"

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

constexpr std::array table{
    Profile{"gl33", "OpenGL 3.3 core", {}},
    Profile{"gl21", "OpenGL 2.1 with float textures", gl21()},
    Profile{"gles2", "OpenGL ES 2: RGBA8 only, one target", gles2()},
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

} // namespace gpgpu
