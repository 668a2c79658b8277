#pragma once

#include <gpgpu/trace.hpp>

#include <string>

namespace gpgpu::ops {

/// One recorded step of a traced lambda.
struct Trace {
  enum class Kind {
    constant, ///< `operand` is the number.
    read,     ///< Of the array `operand`, at the arguments.
    apply,    ///< `glsl`, in the arguments a, b and c.
    variable, ///< An index, a loop's counter, or a part of its state.
    loop, ///< The arguments: the count, the counter, then start, variable and next of each part.
    part, ///< Part `number` of the state after the loop that is its argument.
  };

  Kind kind;
  bool is_integer = false;
  std::vector<Traced> arguments{};
  std::string glsl{};
  Operand operand = 0;
  std::size_t number = 0;
  int depth = 0;
};

} // namespace gpgpu::ops
