#include "cli/run/video.hpp"

#include "core/rect.hpp"
#include "io/picture.hpp"
#include "io/words.hpp"

#include <gpgpu/gpgpu.hpp>

#include <fmt/ranges.h>

namespace gpgpu::cli {
namespace {

using Pixels = RawFormat::Pixels;

constexpr std::array<std::string_view, 4> names{"gray", "rgb24", "rgba", "yuv420p"};

// Luma runs from level 16 to 235, and chroma from 16 to 240.
constexpr float black = 16.0F / 255;
constexpr float luma_range = 219.0F / 255;
constexpr float no_chroma = 128.0F / 255;
constexpr float chroma_range = 224.0F / 255;

std::vector<Shape> plane_shapes(const RawFormat &format) {
  const Shape grey{format.height, format.width};
  const Shape half{ceil_div(format.height, 2), ceil_div(format.width, 2)};
  if (format.pixels == Pixels::yuv420p) {
    return {grey, half, half};
  }
  return {format.pixels == Pixels::gray
              ? grey
              : Shape{format.height, format.width, format.pixels == Pixels::rgba ? 4 : 3}};
}

} // namespace

RawFormat RawFormat::parse(std::string_view text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const std::size_t times = std::min(text.find('x'), colon);
  const int width = io::number_in<int>(text.substr(0, times)).value_or(0);
  const int height =
      times < colon ? io::number_in<int>(text.substr(times + 1, colon - times - 1)).value_or(0) : 0;
  const auto *const name =
      std::find(names.begin(), names.end(), text.substr(std::min(colon + 1, text.size())));
  if (width < 1 || height < 1 || name == names.end()) {
    fail("--raw: expected WIDTHxHEIGHT:FORMAT with one of {}, got '{}'", fmt::join(names, ", "),
         text);
  }
  io::expect_pixels_within_limit(width, height);
  return {width, height, static_cast<Pixels>(name - names.begin())};
}

RawFormat RawFormat::of(const Array &picture, std::optional<RawFormat> input) {
  const Shape &shape = picture.shape();
  const Count channels = shape.axes() == 3 ? shape[2] : 1;
  const Pixels colours =
      input && input->pixels == Pixels::yuv420p ? Pixels::yuv420p : Pixels::rgb24;
  return {shape[1], shape[0],
          channels % 2 == 0 ? Pixels::rgba : (channels == 1 ? Pixels::gray : colours)};
}

std::string RawFormat::text() const {
  return fmt::format("{}x{}:{}", width, height, names.at(static_cast<std::size_t>(pixels)));
}

std::size_t RawFormat::bytes() const {
  Count bytes = 0;
  for (const Shape &plane : plane_shapes(*this)) {
    bytes += plane.size();
  }
  return static_cast<std::size_t>(bytes);
}

Array RawFormat::picture_of(const Context &gpu, io::ByteView frame) const {
  std::vector<Array> planes;
  for (const Shape &shape : plane_shapes(*this)) {
    planes.push_back(gpu.image(shape, frame.first(static_cast<std::size_t>(shape.size()))));
    frame = frame.subspan(static_cast<std::size_t>(shape.size()));
  }
  if (pixels != Pixels::yuv420p) {
    return planes[0];
  }
  const Array chroma =
      (planes[1] - no_chroma) / chroma_range * gpu.array({1, 1, 3}, {0, -0.344136F, 1.772F}) +
      (planes[2] - no_chroma) / chroma_range * gpu.array({1, 1, 3}, {1.402F, -0.714136F, 0});
  const Array doubled =
      crop(resize(chroma, {.scale = 2, .filter = Filter::nearest}), 0, 0, width, height);
  return quantize((planes[0] - black) / luma_range + doubled, 8);
}

std::vector<Array> RawFormat::planes_of(const Context &gpu, const Array &picture) const {
  if (pixels == Pixels::rgba && picture.shape()[2] == 2) {
    return {color_matrix(picture, gpu.array({3, 3}, {1, 0, 0, 0, 1, 0, 0, 0, 1}))};
  }
  if (pixels != Pixels::yuv420p) {
    return {picture};
  }
  const Array colours = quantize(picture, 8).eval();
  const Array half = resize(pad(colours, {{0, height % 2}, {0, width % 2}, {0, 0}}, Border::edge),
                            {.scale = 0.5, .filter = Filter::area})
                         .eval();
  const auto chroma = [&](Count channel, float widest) {
    return no_chroma +
           (slice(half, {Slice{}, Slice{}, channel}) - gray(half)) * (chroma_range / widest);
  };
  return {black + gray(colours) * luma_range, chroma(2, 1.772F), chroma(0, 1.402F)};
}

} // namespace gpgpu::cli
