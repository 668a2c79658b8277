#pragma once

#include <functional>
#include <optional>
#include <string_view>

namespace gpgpu::shading {

/// The value of a name, if it has one.
using Variables = std::function<std::optional<double>(std::string_view name)>;

enum class Quotients { real, whole };

/// The value of an `#if`, or of the size of an ISF pass such as "floor($WIDTH / 4.0)": C's
/// arithmetic, comparisons and logic, and a few functions. Nothing if it is not understood.
std::optional<double> evaluate(std::string_view formula, const Variables &variables,
                               Quotients division);

} // namespace gpgpu::shading
