#include "gl/driver.hpp"

#include "core/fail.hpp"
#include "core/profile.hpp"
#include "gl/api.hpp"

#include <algorithm>
#include <array>

namespace gpgpu::gl {
namespace {

/// GL has no portable way to ask. More than the card has only makes its driver swap.
constexpr Count assumed_hardware_memory = Count{2} << 30;

int number(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

bool is_software(const std::string &renderer) {
  constexpr std::array names{"llvmpipe", "softpipe", "SwiftShader", "Software"};
  return std::any_of(names.begin(), names.end(),
                     [&](const char *name) { return renderer.find(name) != std::string::npos; });
}

int largest_drawable_texture() {
  std::array<GLint, 2> viewport{};
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  return std::min({number(GL_MAX_TEXTURE_SIZE), viewport[0], viewport[1]});
}

/// GLSL has no way to ask, but the assembly language before it has. Chips that answer with so few
/// instructions have no loops to rely on.
void ask_native_limits(const Functions &functions, Capabilities &claims) {
  functions.program_limit(GL_FRAGMENT_PROGRAM_ARB, GL_MAX_PROGRAM_NATIVE_ALU_INSTRUCTIONS_ARB,
                          &claims.shader.instructions);
  functions.program_limit(GL_FRAGMENT_PROGRAM_ARB, GL_MAX_PROGRAM_NATIVE_TEX_INSTRUCTIONS_ARB,
                          &claims.shader.fetches);
  claims.loops = claims.shader.instructions <= 4096 ? Loops::none : Loops::any;
}

} // namespace

Driver query_driver(Dialect dialect, const Functions &functions) {
  Driver driver{driver_text(GL_RENDERER), driver_text(GL_VERSION), {.dialect = dialect}};
  Capabilities &claims = driver.claims;
  claims.software = is_software(driver.renderer);
  claims.max_texture = largest_drawable_texture();
  claims.shader.samplers = number(GL_MAX_TEXTURE_IMAGE_UNITS);
  // Buffers are read faster than textures only where a CPU does the texture addressing.
  claims.buffer_textures = claims.software;
  if (driver.renderer.find("llvmpipe") == std::string::npos) {
    claims.flat_vectors = 0;
  }
  if (!claims.software) {
    claims.memory = assumed_hardware_memory;
  }
  if (dialect == Dialect::gles2) {
    claims.shader.uniform_vectors = number(GL_MAX_FRAGMENT_UNIFORM_VECTORS);
    claims.repeats_any_texture = lists(driver_text(GL_EXTENSIONS), "GL_OES_texture_npot");
  } else {
    claims.shader.uniform_vectors = number(GL_MAX_FRAGMENT_UNIFORM_COMPONENTS) / 4;
    claims.targets = number(GL_MAX_DRAW_BUFFERS);
  }
  if (dialect == Dialect::gl21) {
    if (limits_of_chip(driver.renderer).dialect == Dialect::gles2) {
      fail("{} was made for OpenGL ES 2", driver.renderer);
    }
    if (driver.version.starts_with("1.") || driver.version.starts_with("2.0")) {
      fail("{} has only OpenGL {}", driver.renderer, driver.version);
    }
    claims.float_textures = lists(driver_text(GL_EXTENSIONS), "GL_ARB_texture_float");
  }
  if (functions.program_limit != nullptr) {
    ask_native_limits(functions, claims);
  }
  check("asking for the device's limits");
  claims = claims.limited_to(profile_named(name_of(dialect)).limits)
               .limited_to(limits_of_chip(driver.renderer));
  return driver;
}

} // namespace gpgpu::gl
