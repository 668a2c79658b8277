#pragma once

#include <GL/glew.h>

#include <string_view>

namespace gpgpu::gl {

/// Loads the entry points for the current context.
void load_api();

/// Throws if GL has recorded an error since the last check.
void check(std::string_view doing);

/// Whether `list`, separated by spaces and perhaps null, holds `name`.
bool lists(const char *list, std::string_view name);

} // namespace gpgpu::gl
