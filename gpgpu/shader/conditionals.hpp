#pragma once

#include <string>
#include <string_view>

namespace gpgpu::shading {

/// The same lines without comments, conditionals and the branches that a host of this version of
/// GLSL would not take. A `#version` line says better; 100 and 300 to 320 are OpenGL ES.
std::string active_code(std::string_view glsl, int version);

} // namespace gpgpu::shading
