// What the pipeline was built for: three vertices become fragments, which sample a texture.
#include "support/bare_gl.hpp"
#include "support/lesson.hpp"

using namespace gpgpu;
constexpr int side = 96;

struct Vertex {
  float x, y, distance; // x and y are in pixels.
};
constexpr std::array<Vertex, 3> triangle{{{3, 6, 1}, {93, 13, 1}, {57, 94, 6}}};

// Runs once for each vertex. The rasteriser then divides by w, finds the pixels whose centres are
// inside, and gives each its own blend of the three `weights`.
constexpr auto vertex_shader = R"(
  layout(location = 0) in vec3 vertex;
  out vec3 weights;
  void main() {
    gl_Position = vec4(vertex.xy / 48.0 - 1.0, 0, 1) * vertex.z; // 0 to 96 becomes -1 to 1.
    weights = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  })";

std::vector<float> draw(int pixels, const std::string &colour, GLint filter = GL_NEAREST) {
  const bare::Context context;
  bare::draw_into({bare::texture(1, pixels, pixels, 4, nullptr)}, pixels, pixels);

  constexpr std::array<float, 4> board{1, 0.2F, 0.2F, 1};
  bare::texture(0, 2, 2, 1, board.data());
  glGenerateMipmap(GL_TEXTURE_2D); // Copies of half the size, and half again: here one grey texel.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);

  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glBufferData(GL_ARRAY_BUFFER, sizeof triangle, triangle.data(), GL_STATIC_DRAW);
  glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);

  const std::string declarations = "uniform sampler2D board; in vec3 weights; out vec4 pixel;";
  bare::use_program(vertex_shader, declarations + "void main() { pixel = " + colour + "; }");
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return bare::read_back(1, pixels, pixels, 4);
}

// The rasteriser by hand: a vertex weighs as much as the area opposite it, over its distance.
std::array<float, 4> rasterise(float x, float y) {
  std::array<float, 3> w{};
  for (int at = 0; at < 3; ++at) {
    const Vertex p = triangle[(at + 1) % 3];
    const Vertex q = triangle[(at + 2) % 3];
    w[at] = ((p.x - x) * (q.y - y) - (p.y - y) * (q.x - x)) / triangle[at].distance;
  }
  const float total = w[0] + w[1] + w[2];
  const bool inside = w[0] > 0 && w[1] > 0 && w[2] > 0;
  return inside ? std::array{w[0] / total, w[1] / total, w[2] / total, 1.0F}
                : std::array<float, 4>{};
}

void teach(Lesson &lesson) {
  const std::string mapped = "texture(board, weights.yz * vec2(5, 80)).rrrr";
  const std::array drawn{draw(side, "vec4(weights, 1)"), draw(side, mapped),
                         draw(side, mapped, GL_LINEAR_MIPMAP_LINEAR), draw(8 * side, mapped)};

  std::vector<float> expected;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const auto pixel = rasterise(x + 0.5F, y + 0.5F);
      expected.insert(expected.end(), pixel.begin(), pixel.end());
    }
  }
  lesson.check_near("coverage and weights", drawn[0], expected, 1e-3);

  const auto picture = [&](int at, int pixels) { // OpenGL's first row is the bottom one.
    const Array rgb = slice(lesson.gpu().array({pixels, pixels, 4}, drawn.at(at)),
                            {Slice{.step = -1}, Slice{}, Slice{.stop = 3}});
    return resize(rgb, {.width = side, .filter = Filter::area});
  };
  const std::vector panels{picture(0, side), picture(1, side), picture(2, side),
                           picture(3, 8 * side)};
  // Far away a pixel covers many squares, so it should be their mean, 0.6.
  const auto error = [&](int at) {
    return mean(abs(crop(panels[at], 53, 12, 6, 6) - 0.6F)).item();
  };
  lesson.check_near("error far away, with one sample", error(1), 0.4, 0.01);
  lesson.check_near("with mipmaps", error(2), 0, 0.05);
  lesson.check_near("with 64 samples", error(3), 0, 0.1);
  show("02_pipeline.png", resize(concatenate(panels, 1), {.scale = 3, .filter = Filter::nearest}));
}
