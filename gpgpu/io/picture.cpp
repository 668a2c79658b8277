#include "io/picture.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <memory>

namespace gpgpu::io {
namespace {

int orientation_in(ByteView exif) {
  Bytes segment{'E', 'x', 'i', 'f', 0, 0};
  std::copy(exif.begin(), exif.end(), std::back_inserter(segment));
  const std::unique_ptr<ExifData, void (*)(ExifData *)> data(
      exif_data_new_from_data(segment.data(), static_cast<unsigned>(segment.size())),
      exif_data_unref);
  const ExifEntry *entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return 1;
  }
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

} // namespace

void turn_upright(Picture &picture, ByteView exif) {
  const int orientation = exif.empty() ? 1 : orientation_in(exif);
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
