#pragma once

#include "cli/language/operation.hpp"

/// The parts of the table of operations, and what they share.
namespace gpgpu::cli {

std::vector<Operation> array_operations();
std::vector<Operation> image_operations();
std::vector<Operation> own_operations();

using Args = const Call &;

/// The arguments other than `own`. If all are numbers, the first is made an array to carry the
/// device.
Inputs inputs_of(Args call, const std::vector<std::string_view> &own, bool needs_array);

inline Border border_of(Args call, Border otherwise) {
  const Term *given = call.find("border");
  return given != nullptr ? Border(given->choice({"edge", "zero", "reflect", "wrap"})) : otherwise;
}

template <Array (*function)(const Array &)> Array of_x(Args call) {
  return function(call.array("x"));
}

} // namespace gpgpu::cli
