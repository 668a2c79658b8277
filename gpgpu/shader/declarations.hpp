#pragma once

#include "shader/tokens.hpp"

#include <optional>

namespace gpgpu::shading {

/// The numbers in one value of a type of floats, ints or bools; 0 for any other.
std::size_t numbers_in_type(std::string_view type);

/// One variable. The views are into the text that declares it.
struct Variable {
  /// `uniform`, `in`, `out`, `varying`, `attribute` or `const`, or empty.
  std::string_view storage;
  std::string_view type;
  std::string_view name;
  /// Of an array, what stands first between its brackets.
  std::optional<std::string_view> length{};
  bool has_value = false;
};

/// The variables in GLSL without conditionals: not parameters, members or what macros declare.
/// Those without a storage qualifier are found only if their type is built in.
std::vector<Variable> variables_in(std::string_view glsl);

} // namespace gpgpu::shading
