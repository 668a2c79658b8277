#pragma once

#include "core/fail.hpp"

namespace gpgpu::graph {

/// Work that this device cannot do right, and a better one could. The message is "operation:
/// reason".
class Unfit : public Error {
public:
  Unfit(std::string_view operation, std::string_view reason)
      : Error(fmt::format("{}: {}", operation, reason)) {}
};

/// A driver has not linked a shader that is within the limits it gave, or runs a dummy in its
/// place.
class Rejected : public Error {
public:
  using Error::Error;
};

} // namespace gpgpu::graph
