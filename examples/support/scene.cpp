#include "support/scene.hpp"

namespace {

constexpr const char *vertex_shader = R"(
  uniform float time;
  out vec3 colour;
  void main() {
    int face = gl_VertexID / 6;
    int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
    vec3 normal = vec3(equal(ivec3(face % 3), ivec3(0, 1, 2))) * (face < 3 ? 1.0 : -1.0);
    vec3 at = normal + (corner % 2 * 2 - 1) * normal.zxy + (corner / 2 * 2 - 1) * abs(normal.yzx);
    vec2 place = vec2(gl_InstanceID % 12 - 5.5, gl_InstanceID / 12);
    float angle = time + 0.7 * float(gl_InstanceID);
    mat3 turn = mat3(cos(angle), 0, sin(angle), 0, 1, 0, -sin(angle), 0, cos(angle)) *
                mat3(0.8, 0.6, 0, -0.6, 0.8, 0, 0, 0, 1);
    at = 0.3 * turn * at + vec3(1.2 * place.x, 0.55 * place.y - 2.2, 5.0 + 1.2 * place.y);
    colour = (0.6 + 0.4 * cos(0.4 * (place.x + place.y) + vec3(0, 2, 4))) *
             (0.6 + 0.4 * dot(turn * normal, vec3(0.3, 0.7, -0.6)));
    gl_Position = vec4(at.x * 1.1, at.y * 1.96, at.z - 2.0, at.z);
  })";

} // namespace

Scene::Scene() : texture_(bare::texture(0, width, height, 4, nullptr)) {
  bare::draw_into({texture_}, width, height);
  GLuint depth = 0;
  glGenRenderbuffers(1, &depth);
  glBindRenderbuffer(GL_RENDERBUFFER, depth);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
  time_ = glGetUniformLocation(
      bare::use_program(vertex_shader,
                        "in vec3 colour; out vec4 pixel; void main() { pixel = vec4(colour, 1); }"),
      "time");
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glFrontFace(GL_CW);
  glClearColor(0.08F, 0.1F, 0.15F, 1);
}

void Scene::draw(float seconds) const {
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glUniform1f(time_, seconds);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 36, 144);
  glFinish();
}

std::vector<float> Scene::pixels(float seconds) const {
  draw(seconds);
  return bare::read_back(1, width, height, 4);
}
