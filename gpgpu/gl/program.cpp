#include "gl/program.hpp"

#include "core/fail.hpp"
#include "gl/api.hpp"
#include "gl/device.hpp"
#include "gl/errors.hpp"
#include "gl/texture.hpp"

#include <vector>

namespace gpgpu::gl {
namespace {

template <class Failure, class Query, class GetLog, class... Details>
void throw_unless(GLenum status, GLuint id, Query query, GetLog get_log, Details... details) {
  GLint succeeded = GL_FALSE;
  query(id, status, &succeeded);
  if (succeeded == GL_FALSE) {
    check("compiling a shader");
    std::array<char, 4096> log{};
    get_log(id, log.size(), nullptr, log.data());
    throw Failure(log.data(), details...);
  }
}

Handle compile(NativeContext &context, GLenum stage, const std::string &text) {
  Handle shader(context, glCreateShader(stage), [](GLuint old) { glDeleteShader(old); });
  const char *start = text.c_str();
  glShaderSource(shader.id(), 1, &start, nullptr);
  glCompileShader(shader.id());
  throw_unless<CompileError>(GL_COMPILE_STATUS, shader.id(), glGetShaderiv, glGetShaderInfoLog,
                             stage == GL_VERTEX_SHADER);
  return shader;
}

template <class Number, class Setter>
void set_vectors(GLint location, std::span<const Number> values, Setter setter) {
  std::vector<Number> padded(values.begin(), values.end());
  padded.resize(static_cast<std::size_t>(round_up(std::ssize(values), 4)));
  setter(location, static_cast<GLsizei>(padded.size() / 4), padded.data());
}

} // namespace

Program::Program(Device &device, const std::string &vertex, const std::string &fragment)
    : program_(device.native(), glCreateProgram(), [](GLuint old) { glDeleteProgram(old); }) {
  const Handle vertex_shader = compile(device.native(), GL_VERTEX_SHADER, vertex);
  const Handle fragment_shader = compile(device.native(), GL_FRAGMENT_SHADER, fragment);
  glAttachShader(program_.id(), vertex_shader.id());
  glAttachShader(program_.id(), fragment_shader.id());
  glBindAttribLocation(program_.id(), 0, "corner");
  glLinkProgram(program_.id());
  throw_unless<LinkError>(GL_LINK_STATUS, program_.id(), glGetProgramiv, glGetProgramInfoLog);
  ++device.counters().compiles;
}

void Program::use() const { glUseProgram(program_.id()); }

void Program::set(const std::string &name, std::span<const float> values) {
  set_vectors(location(name), values, glUniform4fv);
}

void Program::set(const std::string &name, std::span<const int> values) {
  set_vectors(location(name), values, glUniform4iv);
}

void Program::set(const std::string &name, const Texture &texture, int unit) {
  texture.bind(unit);
  glUniform1i(location(name), unit);
}

void Program::set(const std::string &name, std::string_view type, std::span<const double> values) {
  const auto side = static_cast<std::size_t>(type.back() <= '4' ? type.back() - '0' : 1);
  const std::vector<float> floats(values.begin(), values.end());
  const auto count = static_cast<GLsizei>(values.size() / side);
  if (type.starts_with("mat")) {
    const std::array setters{glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
    setters.at(side - 2)(location(name), count / static_cast<GLsizei>(side), GL_FALSE,
                         floats.data());
  } else if (type.starts_with('i')) {
    const std::array setters{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    setters.at(side - 1)(location(name), count,
                         std::vector<int>(values.begin(), values.end()).data());
  } else {
    const std::array setters{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    setters.at(side - 1)(location(name), count, floats.data());
  }
  check(fmt::format("setting the uniform '{}'", name));
}

int Program::location(const std::string &name) {
  const auto [entry, is_new] = locations_.try_emplace(name);
  if (is_new) {
    entry->second = glGetUniformLocation(program_.id(), name.c_str());
  }
  return entry->second;
}

} // namespace gpgpu::gl
