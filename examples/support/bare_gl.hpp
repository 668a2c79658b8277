#pragma once

#include <GL/glew.h>

#include <functional>
#include <string>
#include <vector>

/// OpenGL 3.3 without the library, for lessons 1 to 3 and 14.
namespace bare {

/// A context that needs no display, current for as long as this lives. Its textures, buffers and
/// programs go with it.
class Context {
public:
  Context();
  ~Context();
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;

private:
  void *display_;
  void *context_ = nullptr;
};

/// Compiles and links two shaders in GLSL 3.30, for the draws that follow.
GLuint use_program(const std::string &vertex, const std::string &fragment);

// The rest are the steps that lesson 1 spells out.

/// A float texture with 1 or 4 channels, bound to a texture unit. `values` may be null.
GLuint texture(int unit, int width, int height, int channels, const float *values);
/// Sends the draws that follow into these textures, each of this size.
void draw_into(const std::vector<GLuint> &targets, int width, int height);
/// Sets four corners as the vertices, and returns what draws them with this fragment shader. Its
/// samplers `a` and `b` read units 0 and 1.
std::function<void()> quad(const std::string &fragment);
/// All targets of `draw_into`, one after another, each with its bottom row first.
std::vector<float> read_back(int targets, int width, int height, int channels);

/// The seconds until the device has finished `draw`: the median of several calls, after one that
/// compiles.
double seconds(const std::function<void()> &draw);

} // namespace bare
