// To add two vectors, draw a rectangle whose pixels are their sums.
#include "support/bare_gl.hpp"
#include "support/lesson.hpp"

using Vector = std::vector<float>;
constexpr int n = 1000;

// 1. An array is a texture: here one row of n texels, with a float in each.
GLuint texture(int unit, const float *values) {
  GLuint name = 0;
  glGenTextures(1, &name);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, n, 1, 0, GL_RED, GL_FLOAT, values);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  return name;
}

Vector add_in_opengl(const Vector &a, const Vector &b) {
  const bare::Context context;
  texture(0, a.data());
  texture(1, b.data());

  // 2. The body of the loop is a fragment shader, and its index is the pixel's position.
  const char *vertex = R"(
    layout(location = 0) in vec2 corner;
    void main() { gl_Position = vec4(corner, 0, 1); })";
  const char *fragment = R"(
    uniform sampler2D a, b;
    out float c;
    void main() {
      ivec2 i = ivec2(gl_FragCoord.xy);
      c = texelFetch(a, i, 0).r + texelFetch(b, i, 0).r;
    })";
  const GLuint program = bare::use_program(vertex, fragment);
  glUniform1i(glGetUniformLocation(program, "a"), 0);
  glUniform1i(glGetUniformLocation(program, "b"), 1);

  // 3. The result is a third texture, which a framebuffer puts in the place of the screen.
  GLuint framebuffer = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture(2, nullptr), 0);
  glViewport(0, 0, n, 1);

  // 4. The loop is a quad that covers every pixel.
  const std::array<float, 8> corners{-1, -1, 1, -1, -1, 1, 1, 1};
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  // 5. Reading back waits for the draw, and copies the pixels to the host.
  Vector c(n);
  glReadPixels(0, 0, n, 1, GL_RED, GL_FLOAT, c.data());
  return c;
}

Vector add_with_the_library(const gpgpu::Context &gpu, const Vector &a, const Vector &b) {
  const gpgpu::Array x = gpu.array({n}, a);
  const gpgpu::Array y = gpu.array({n}, b);
  return (x + y).to_vector();
}

void teach(Lesson &lesson) {
  Vector a(n);
  Vector b(n);
  Vector c(n);
  for (int i = 0; i < n; ++i) {
    a[i] = static_cast<float>(i);
    b[i] = 0.5F + static_cast<float>(i % 7);
    c[i] = a[i] + b[i];
  }
  lesson.check_near("bare OpenGL", add_in_opengl(a, b), c, 0);
  lesson.check_near("the library", add_with_the_library(lesson.gpu(), a, b), c, 0);
}
