#include "core/fail.hpp"
#include "io/formats.hpp"

#include <spng.h>
#include <stb_image.h>

#include <array>
#include <climits>
#include <cstring>
#include <memory>

namespace gpgpu::io {
namespace {

using Spng = std::unique_ptr<spng_ctx, void (*)(spng_ctx *)>;

void check(int status) {
  if (status != 0) {
    fail("PNG: {}", spng_strerror(status));
  }
}

/// stb_image decodes the pixels, but passes over the colour profile and the orientation.
void apply_metadata(Picture &picture, ByteView file) {
  const Spng png(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_buffer(png.get(), file.data(), file.size()));
  if (spng_iccp profile{}; spng_get_iccp(png.get(), &profile) == 0) {
    picture.colour_profile.assign(profile.profile, profile.profile + profile.profile_len);
  }
  if (spng_exif exif{}; spng_get_exif(png.get(), &exif) == 0) {
    apply_exif(picture, {reinterpret_cast<const std::uint8_t *>(exif.data), exif.length});
  }
}

} // namespace

Picture decode_png(ByteView file) {
  const int size = static_cast<int>(std::min<std::size_t>(file.size(), INT_MAX));
  int width = 0;
  int height = 0;
  Picture picture{.depth = stbi_is_16_bit_from_memory(file.data(), size) != 0 ? 16 : 8};
  const auto decode = [&](auto function) -> void * {
    return function(file.data(), size, &width, &height, &picture.channels, 0);
  };
  const std::unique_ptr<void, void (*)(void *)> samples(
      picture.depth == 16 ? decode(stbi_load_16_from_memory) : decode(stbi_load_from_memory),
      stbi_image_free);
  if (!samples) {
    fail("the PNG is damaged or cut short ({})", stbi_failure_reason());
  }
  picture.width = width;
  picture.height = height;
  const auto *first = static_cast<const std::uint8_t *>(samples.get());
  picture.samples.assign(first, first + picture.bytes());
  apply_metadata(picture, file);
  return picture;
}

Bytes encode_png(const Picture &picture) {
  constexpr std::array types{SPNG_COLOR_TYPE_GRAYSCALE, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                             SPNG_COLOR_TYPE_TRUECOLOR, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  Bytes file;
  const Spng png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  const auto append = [](spng_ctx *, void *to, void *data, std::size_t length) {
    const auto *first = static_cast<const std::uint8_t *>(data);
    static_cast<Bytes *>(to)->insert(static_cast<Bytes *>(to)->end(), first, first + length);
    return 0;
  };
  check(spng_set_png_stream(png.get(), append, &file));
  spng_ihdr header{};
  header.width = static_cast<std::uint32_t>(picture.width);
  header.height = static_cast<std::uint32_t>(picture.height);
  header.bit_depth = static_cast<std::uint8_t>(picture.depth);
  header.color_type = static_cast<std::uint8_t>(types.at(picture.channels - 1));
  check(spng_set_ihdr(png.get(), &header));
  // Photos have few repeats for zlib to find, and trying every filter on every row gains little.
  constexpr int runs_only = 3; // Z_RLE.
  check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_STRATEGY, runs_only));
  check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP));
  std::string profile(as_text(fitting_profile(picture)));
  if (!profile.empty()) {
    spng_iccp chunk{"ICC profile", profile.size(), profile.data()};
    check(spng_set_iccp(png.get(), &chunk));
  }
  std::string exif(as_text(exif_of(picture)));
  if (!exif.empty()) {
    spng_exif chunk{exif.size() - exif_prefix.size(), &exif[exif_prefix.size()]};
    check(spng_set_exif(png.get(), &chunk));
  }
  check(spng_encode_image(png.get(), picture.samples.data(), picture.samples.size(), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE));
  return file;
}

} // namespace gpgpu::io
