#pragma once

#include "core/capabilities.hpp"
#include "shader/tokens.hpp"

#include <functional>
#include <span>

namespace gpgpu::shading {

/// The cost of a name that is defined elsewhere, or null. It is asked about every name.
using Defined = std::function<const ShaderCost *(std::string_view name)>;

/// Estimates the instructions and fetches of a macro, or of the last function in `code`, on a chip
/// with four lanes and a multiply-add. A function counts at each call, and the body of a loop once.
ShaderCost cost_of(std::span<const Token> code, const Defined &defined);

} // namespace gpgpu::shading
