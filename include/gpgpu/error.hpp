#pragma once

#include <stdexcept>

namespace gpgpu {

/// The library's one exception. Its message gives the operation, what was expected and what came.
class Error : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace gpgpu
