// Three matrix products with the same arithmetic. Each fetches less than the one before.
#include "support/bare_gl.hpp"
#include "support/lesson.hpp"
#include "support/plot.hpp"

#include <random>

struct Layout {
  const char *name;
  int channels, targets;
  const char *body; // Computes the texel in column x and row y of each target.
};

constexpr std::array<Layout, 3> layouts{{
    // 2 fetches for each multiplication.
    {"one per texel", 1, 1, R"(
      for (int k = 0; k < n; ++k) c[0].r += A(k, y).r * B(x, k).r;)"},
    // A texel holds four neighbours in a row: 5 fetches for 16 multiplications.
    {"packed", 4, 1, R"(
      for (int k = 0; k < n; k += 4)
        c[0] += mat4(B(x, k), B(x, k + 1), B(x, k + 2), B(x, k + 3)) * A(k / 4, y);)"},
    // Each target is a quarter of the rows, and all four share one block of B: 8 fetches for 64.
    {"four targets", 4, 4, R"(
      for (int k = 0; k < n; k += 4) {
        mat4 block = mat4(B(x, k), B(x, k + 1), B(x, k + 2), B(x, k + 3));
        for (int t = 0; t < 4; ++t) c[t] += block * A(k / 4, y + t * n / 4);
      })"},
}};

constexpr auto shader = R"(
  uniform sampler2D a, b;
  layout(location = 0) out vec4 c[{targets}];
  vec4 A(int x, int y) {{ return texelFetch(a, ivec2(x, y), 0); }}
  vec4 B(int x, int y) {{ return texelFetch(b, ivec2(x, y), 0); }}
  void main() {{
    int n = textureSize(a, 0).y, x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);
    for (int t = 0; t < {targets}; ++t) c[t] = vec4(0);
    {body}
  }})";

void teach(Lesson &lesson) {
  Plot plot{"Matrix product", "Rows and columns", "GFLOPS", {}, true};
  for (const Layout &layout : layouts) {
    plot.lines.push_back({layout.name});
  }
  for (int n = 32; n <= (lesson.is_long() ? 1024 : 256); n *= 2) {
    std::vector<float> a(n * n);
    std::vector<float> b(n * n);
    std::vector<float> c(n * n);
    std::minstd_rand random(n);
    for (int at = 0; at < n * n; ++at) { // Small whole numbers, so that every sum is exact.
      a[at] = random() % 10;
      b[at] = random() % 10;
    }
    for (int at = 0; at < n * n; ++at) {
      for (int k = 0; k < n; ++k) {
        c[at] += a[at / n * n + k] * b[k * n + at % n];
      }
    }

    const bare::Context context;
    for (int at = 0; const auto &[name, channels, targets, body] : layouts) {
      const int width = n / channels;
      const int height = n / targets;
      bare::texture(0, width, n, channels, a.data());
      bare::texture(1, width, n, channels, b.data());
      std::vector<GLuint> results(targets);
      for (GLuint &result : results) {
        result = bare::texture(2, width, height, channels, nullptr);
      }
      bare::draw_into(results, width, height);
      const double seconds = bare::seconds(
          bare::quad(fmt::format(shader, fmt::arg("targets", targets), fmt::arg("body", body))));
      plot.lines[at++].add(n, 2e-9 * n * n * n / seconds);
      lesson.check(fmt::format("n = {:4}, {:13} {:8.2f} ms", n, name, 1000 * seconds),
                   bare::read_back(targets, width, height, channels) == c);
    }
  }
  show("03_matrix_product.svg", plot);
}
