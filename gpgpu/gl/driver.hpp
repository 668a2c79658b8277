#pragma once

#include "core/capabilities.hpp"

#include <string>

namespace gpgpu::gl {

struct Functions;

/// What a driver says of itself.
struct Driver {
  std::string renderer;
  std::string version;
  Capabilities claims;
};

/// Asks the current context. Throws if it is too old for `dialect`.
Driver query_driver(Dialect dialect, const Functions &functions);

} // namespace gpgpu::gl
