#pragma once

#include <gpgpu/shape.hpp>

#include <string>
#include <vector>

namespace bench {

/// What the inputs `x` and `y` are.
enum class Input {
  matrix,  ///< Floats from 0 to 1.
  vector,  ///< The same, with one axis.
  square,  ///< The same, and smaller, for products.
  system,  ///< Smaller again, symmetric and positive definite.
  picture, ///< 8 bits, as is the result where that is a picture.
  colours, ///< A picture that is never grey.
};

struct Workload {
  std::string operation;
  Input input;
  /// `$shape` and `$size` stand for those of the input, `$plane` for one channel of `y`, and
  /// `$root` for the source folder.
  std::string expression;
  bool is_elementwise;
};

struct Size {
  std::string name;
  gpgpu::Shape shape;
};

/// One for each row of the table of operations. Throws if one has none.
std::vector<Workload> workloads();

/// "small", then "large", then those that are compared with it.
std::vector<Size> sizes_for(Input input);

std::string expression_for(const Workload &workload, const gpgpu::Shape &shape);

} // namespace bench
