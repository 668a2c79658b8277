#pragma once

#include <string_view>

namespace gpgpu::shading {

/// The text of a file under glsl/, such as "storage/bytes". The build writes the definition.
std::string_view embedded(std::string_view name);

} // namespace gpgpu::shading
