#pragma once

#include <gpgpu/error.hpp>

/// The failures that a higher layer can do something about.
namespace gpgpu::gl {

class OutOfMemory : public Error {
public:
  using Error::Error;
};

/// The message is the driver's log.
class CompileError : public Error {
public:
  using Error::Error;
};

/// The text is right, but the driver cannot make a program of it.
class LinkError : public Error {
public:
  using Error::Error;
};

} // namespace gpgpu::gl
