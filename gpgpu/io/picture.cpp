#include "io/picture.hpp"

#include <algorithm>

namespace gpgpu::io {

void expect_pixels_within_limit(std::int64_t width, std::int64_t height,
                                std::optional<std::uint64_t> file_size, int pixels_in_a_byte) {
  constexpr std::int64_t most_pixels = 400'000'000;
  if (width < 1 || height < 1 || width > most_pixels / height) {
    fail("expected 1 to {} pixels, got {} x {}", most_pixels, width, height);
  }
  if (file_size &&
      static_cast<std::uint64_t>(width * height) > 4'000'000 + *file_size * pixels_in_a_byte) {
    fail("a file of {} bytes is too small for {} x {} pixels", *file_size, width, height);
  }
}

void keep_channels(Picture &picture, const std::vector<int> &channels) {
  const std::size_t sample = picture.depth / 8;
  Bytes kept(picture.samples.size() / picture.channels * channels.size());
  auto out = kept.begin();
  for (std::size_t pixel = 0; pixel < picture.samples.size(); pixel += sample * picture.channels) {
    for (const int channel : channels) {
      out = std::copy_n(&picture.samples[pixel + channel * sample], sample, out);
    }
  }
  picture.samples = std::move(kept);
  picture.channels = static_cast<int>(channels.size());
}

void turn_upright(Picture &picture, int orientation) {
  if (orientation < 2 || orientation > 8) {
    return;
  }
  const bool swaps_axes = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const std::int64_t pixel = picture.channels * picture.depth / 8;
  const std::int64_t row = picture.width * pixel;
  std::int64_t step_x = from_right ? -pixel : pixel;
  std::int64_t step_y = from_bottom ? -row : row;
  const std::uint8_t *first = picture.samples.data() + (from_right ? row - pixel : 0) +
                              (from_bottom ? (picture.height - 1) * row : 0);
  if (swaps_axes) {
    std::swap(step_x, step_y);
    std::swap(picture.width, picture.height);
  }
  Bytes turned(picture.samples.size());
  std::uint8_t *out = turned.data();
  for (std::int64_t y = 0; y < picture.height; ++y) {
    for (std::int64_t x = 0; x < picture.width; ++x) {
      out = std::copy_n(first + y * step_y + x * step_x, pixel, out);
    }
  }
  picture.samples = std::move(turned);
}

ByteView fitting_profile(const Picture &picture) {
  constexpr std::size_t colour_space_at = 16;
  const std::string_view profile = as_text(picture.colour_profile);
  const bool fits =
      profile.size() > colour_space_at &&
      profile.substr(colour_space_at).starts_with(picture.is_grey() ? "GRAY" : "RGB ");
  return fits ? ByteView(picture.colour_profile) : ByteView();
}

} // namespace gpgpu::io
