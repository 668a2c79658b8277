#include "core/fail.hpp"
#include "io/formats.hpp"

#include <spng.h>

#include <array>
#include <memory>

namespace gpgpu::io {
namespace {

using Spng = std::unique_ptr<spng_ctx, void (*)(spng_ctx *)>;

void check(int status) {
  if (status != 0) {
    fail("PNG: {}", status == SPNG_IO_EOF ? "the file is cut short" : spng_strerror(status));
  }
}

/// Rows are added as they are decoded, so a file that is cut short takes no more memory than it
/// fills.
void read_rows(spng_ctx *png, Picture &picture, int format) {
  check(spng_decode_image(png, nullptr, 0, format, SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE));
  const std::size_t row = picture.bytes() / static_cast<std::size_t>(picture.height);
  picture.samples.reserve(picture.bytes());
  for (int status = 0; status != SPNG_EOI;) {
    spng_row_info next{};
    // For a single interlaced pixel, it reports the end before that row, which is row 0.
    const int found = spng_get_row_info(png, &next);
    check(found == SPNG_EOI ? 0 : found);
    picture.samples.resize(std::max(picture.samples.size(), (next.row_num + 1) * row));
    status = spng_decode_row(png, &picture.samples[next.row_num * row], row);
    check(status == SPNG_EOI ? 0 : status);
  }
}

} // namespace

Picture decode_png(ByteView file) {
  const Spng png(spng_ctx_new(0), spng_ctx_free);
  constexpr std::size_t most_metadata = 64 << 20;
  check(spng_set_chunk_limits(png.get(), most_metadata, most_metadata));
  check(spng_set_png_buffer(png.get(), file.data(), file.size()));
  spng_ihdr header{};
  check(spng_get_ihdr(png.get(), &header));
  expect_pixels_within_limit(header.width, header.height, file.size());
  spng_trns key{};
  const bool has_key = spng_get_trns(png.get(), &key) == 0;
  const bool has_alpha = has_key || (header.color_type & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) != 0;
  const bool is_grey = (header.color_type & SPNG_COLOR_TYPE_TRUECOLOR) == 0;
  std::vector<int> channels = is_grey ? std::vector{0, 3} : std::vector{0, 1, 2, 3};
  channels.resize(channels.size() - (has_alpha ? 0 : 1));
  const bool is_plain =
      header.bit_depth >= 8 && !has_key && header.color_type != SPNG_COLOR_TYPE_INDEXED;
  Picture picture{header.height, header.width, is_plain ? static_cast<int>(channels.size()) : 4,
                  header.bit_depth == 16 ? 16 : 8};
  read_rows(png.get(), picture,
            is_plain ? SPNG_FMT_PNG : (picture.depth == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8));
  if (!is_plain) {
    keep_channels(picture, channels);
  }
  spng_decode_chunks(
      png.get()); // EXIF may follow the pixels. Those are whole, whatever comes of it.
  if (spng_iccp profile{}; spng_get_iccp(png.get(), &profile) == 0) {
    picture.colour_profile.assign(profile.profile, profile.profile + profile.profile_len);
  }
  if (spng_exif exif{}; spng_get_exif(png.get(), &exif) == 0) {
    apply_exif(picture, {reinterpret_cast<const std::uint8_t *>(exif.data), exif.length});
  }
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
