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
  CompileError(const char *log, bool in_vertex) : Error(log), is_in_vertex_shader(in_vertex) {}

  bool is_in_vertex_shader;
};

/// The text is right, but the driver cannot make a program of it.
class LinkError : public Error {
public:
  using Error::Error;
};

} // namespace gpgpu::gl
