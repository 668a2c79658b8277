// A pass may not read the texture that it writes, so a simulation keeps two and swaps them.
#include "support/lesson.hpp"

using namespace gpgpu;
constexpr int rows = 96;
constexpr int columns = 160;

Array next(const Array &cells) {
  return kernel(R"(
    float around = -cell(i, j);
    LOOP(y, 3) LOOP(x, 3) around += cell(i + y - 1, j + x - 1);
    return float(around == 3.0 || (around == 2.0 && cell(i, j) == 1.0));)",
                cells.shape(), {{"cell", cells}}, {.border = Border::wrap});
}

// A CPU can do it the other way round: each live cell writes to its neighbours.
std::vector<float> next_on_the_host(const std::vector<float> &cells) {
  std::vector<float> block(cells.size());
  for (int at = 0; at < rows * columns; ++at) {
    for (int y = rows - 1; y <= rows + 1 && cells[at] == 1; ++y) {
      for (int x = columns - 1; x <= columns + 1; ++x) {
        ++block[(at / columns + y) % rows * columns + (at + x) % columns];
      }
    }
  }
  for (int at = 0; at < rows * columns; ++at) {
    block[at] = block[at] == 3 || (block[at] == 4 && cells[at] == 1) ? 1 : 0;
  }
  return block;
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array soup = (gpu.uniform({rows, columns}) < 0.3F).eval();

  Array cells = next(next(soup).eval()).eval();
  std::vector<float> host = next_on_the_host(next_on_the_host(soup.to_vector()));
  const Counters before = gpu.counters();
  for (int generation = 2; generation < 100; ++generation) {
    cells = next(cells).eval(); // The texture that `cells` lets go of is the next target.
    host = next_on_the_host(host);
  }
  lesson.check("no texture was added", gpu.counters().live_textures == before.live_textures);
  lesson.check_near("generation 100", cells.to_vector(), host, 0);

  cells = soup;
  Array glow = soup;
  lesson.animate("06_life.png", 150, [&] {
    cells = next(cells).eval();
    glow = maximum(cells, minimum(0.9F * glow, 0.5F)).eval(); // Dead cells fade.
    return resize(heat_map(glow, 0, 1), {.scale = 4, .filter = Filter::nearest});
  });
}
