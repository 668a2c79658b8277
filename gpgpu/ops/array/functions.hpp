#pragma once

#include "ops/value.hpp"

#include <span>
#include <string_view>

namespace gpgpu::ops {

/// One element-wise operation, for C++, traced lambdas, expressions and the reference alike.
struct Elementwise {
  std::string_view name;
  std::string_view parameters;
  /// In the `vec4` arguments a, b and c; glsl/kernels has the functions.
  std::string_view glsl;
  std::string_view summary;
  /// For the arguments [0.2, 0.6, 1], 0.5 and 0.75.
  std::string_view answer;
  /// The operator that stands for it, if any.
  std::string_view symbol{};

  [[nodiscard]] bool gives_truth() const { return glsl.starts_with("vec4("); }
};

std::span<const Elementwise> elementwise_operations();
const Elementwise &elementwise_named(std::string_view name);

/// Applies the operation of that name to real or complex operands.
Array elementwise(std::string_view name, const std::vector<Operand> &operands);

/// Applies `function` to real operands, with broadcasting and the rules for pictures.
Array map(const shading::Function &function, const std::vector<Operand> &operands);

/// The meaning of what is computed from `values`. Throws at a picture beside levels.
Meaning joint_meaning(std::string_view operation, const std::vector<Value> &values);

/// The operation on operands of which at least one is complex.
Array complex_elementwise(std::string_view name, const std::vector<Operand> &operands);

} // namespace gpgpu::ops
