#include "inspect/lettering.hpp"

#include "core/rect.hpp"
#include "shader/source_text.hpp"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

namespace gpgpu::inspect {
namespace {

/// Each letter gets the same room, so that a caret stands under its place.
constexpr Point letter{6, 12};
constexpr Count margin = 3;

/// The font is made of rectangles.
std::vector<Rect> strokes_of(char character) {
  struct Corner {
    float x, y, z;
    std::uint32_t colour;
  };
  std::array<char, 2> text{character >= ' ' && character <= '~' ? character
                                                                : (character == '\t' ? ' ' : '?')};
  std::array<std::array<Corner, 4>, 32> quads{};
  const int count = stb_easy_font_print(0, 0, text.data(), nullptr, quads.data(), sizeof quads);
  const Count indent = (letter.x - stb_easy_font_width(text.data())) / 2;
  std::vector<Rect> strokes;
  for (const std::array<Corner, 4> &quad : std::span(quads).first(count)) {
    strokes.push_back({Range{Count(quad[0].x), Count(quad[2].x)}.shifted(indent),
                       {Count(quad[0].y), Count(quad[2].y)}});
  }
  return strokes;
}

} // namespace

Array lettering(const Context &gpu, std::string_view text, std::int64_t width,
                std::array<std::uint8_t, 3> background) {
  constexpr std::size_t most_lines = 40;
  const auto columns =
      static_cast<std::size_t>(std::max<Count>((width - 2 * margin) / letter.x, 1));
  std::vector<std::string_view> lines;
  for (const std::string_view line : shading::lines_of(text)) {
    for (std::size_t at = 0; at < line.size() && lines.size() < most_lines; at += columns) {
      lines.push_back(line.substr(at, columns));
    }
  }
  const Rect all = rect_of({width, std::ssize(lines) * letter.y + margin});
  std::vector<std::uint8_t> pixels;
  for (Count pixel = 0; pixel < all.area(); ++pixel) {
    pixels.insert(pixels.end(), background.begin(), background.end());
  }
  for (Count row = 0; row < std::ssize(lines); ++row) {
    for (Count column = 0; column < std::ssize(lines[row]); ++column) {
      for (const Rect stroke : strokes_of(lines[row][column])) {
        const Rect ink =
            stroke.relative_to({-margin - column * letter.x, -margin - row * letter.y}) & all;
        for (Count y = ink.y.begin; y < ink.y.end && ink.x.size() > 0; ++y) {
          std::fill_n(pixels.begin() + 3 * (y * width + ink.x.begin), 3 * ink.x.size(), 255);
        }
      }
    }
  }
  return gpu.image({all.y.size(), width, 3}, pixels);
}

} // namespace gpgpu::inspect
