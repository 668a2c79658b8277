#include "core/fail.hpp"
#include "io/formats.hpp"

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include <jpeglib.h>

#include <jerror.h>

namespace gpgpu::io {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;
constexpr int profile_marker = JPEG_APP0 + 2;

using Allocation = std::unique_ptr<std::uint8_t, void (*)(void *)>;

/// Owns a libjpeg object, and turns the library's failures into exceptions.
template <class State> class Codec {
public:
  Codec() {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = &resume_;
    errors_.error_exit = [](j_common_ptr common) {
      std::longjmp(*static_cast<std::jmp_buf *>(common->client_data), 1);
    };
    // After these warnings libjpeg would make up the rest of the picture.
    errors_.emit_message = [](j_common_ptr common, int) {
      for (const int lost_data : {JWRN_JPEG_EOF, JWRN_HIT_MARKER, JWRN_HUFF_BAD_CODE,
                                  JWRN_MUST_RESYNC, JWRN_ARITH_BAD_CODE}) {
        if (common->err->msg_code == lost_data) {
          common->err->error_exit(common);
        }
      }
    };
  }
  Codec(const Codec &) = delete;
  Codec &operator=(const Codec &) = delete;
  ~Codec() { jpeg_destroy(common()); }

  State *operator->() { return &state_; }

  /// `calls` must hold nothing that has a destructor, since a failure jumps out of it.
  template <class Calls> void run(Calls calls) {
    if (setjmp(resume_) != 0) {
      std::array<char, JMSG_LENGTH_MAX> message{};
      errors_.format_message(common(), message.data());
      fail("JPEG: {}", message.data());
    }
    calls(&state_);
  }

private:
  j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&state_); }

  State state_{};
  jpeg_error_mgr errors_{};
  std::jmp_buf resume_{};
};

ByteView exif_among(jpeg_saved_marker_ptr marker) {
  for (; marker != nullptr; marker = marker->next) {
    const ByteView data(marker->data, marker->data_length);
    if (marker->marker == exif_marker && as_text(data).starts_with(exif_prefix)) {
      return data.subspan(exif_prefix.size());
    }
  }
  return {};
}

/// Adobe's programs, which write nearly all such files, store the inks inverted.
void convert_from_cmyk(Picture &picture, bool inverted) {
  const auto light = [&](std::size_t at) {
    return inverted ? picture.samples[at] : 255 - picture.samples[at];
  };
  Bytes colours;
  colours.reserve(picture.samples.size() / 4 * 3);
  for (std::size_t at = 0; at < picture.samples.size(); at += 4) {
    for (std::size_t ink = 0; ink < 3; ++ink) {
      colours.push_back(static_cast<std::uint8_t>((light(at + ink) * light(at + 3) + 127) / 255));
    }
  }
  picture.samples = std::move(colours);
  picture.channels = 3;
}

} // namespace

Picture decode_jpeg(ByteView file) {
  Codec<jpeg_decompress_struct> jpeg;
  JOCTET *profile = nullptr;
  unsigned profile_size = 0;
  jpeg.run([&](j_decompress_ptr state) {
    jpeg_create_decompress(state);
    jpeg_mem_src(state, file.data(), file.size());
    jpeg_save_markers(state, exif_marker, 0xffff);
    jpeg_save_markers(state, profile_marker, 0xffff);
    jpeg_read_header(state, TRUE);
    jpeg_calc_output_dimensions(state);
    jpeg_read_icc_profile(state, &profile, &profile_size);
  });
  const Allocation owned(profile, std::free);
  Picture picture{.height = jpeg->output_height,
                  .width = jpeg->output_width,
                  .channels = jpeg->output_components,
                  .colour_profile = Bytes(profile, profile + profile_size)};
  expect_pixels_within_limit(picture.width, picture.height, file.size());
  // It grows with the rows that are really there, and never moves.
  picture.samples.reserve(picture.bytes());
  jpeg.run([&](j_decompress_ptr state) {
    jpeg_start_decompress(state);
    while (state->output_scanline < state->output_height) {
      const std::size_t done = picture.samples.size();
      picture.samples.resize(done + picture.width * picture.channels);
      JSAMPROW row = &picture.samples[done];
      jpeg_read_scanlines(state, &row, 1);
    }
  });
  if (jpeg->out_color_space == JCS_CMYK) {
    convert_from_cmyk(picture, jpeg->saw_Adobe_marker != 0);
  }
  apply_exif(picture, exif_among(jpeg->marker_list));
  return picture;
}

Bytes encode_jpeg(const Picture &picture, int quality) {
  // libjpeg moves the output as it grows, and after a failure it is still this variable's.
  struct Output {
    Output() = default;
    Output(const Output &) = delete;
    Output &operator=(const Output &) = delete;
    ~Output() { std::free(data); }
    unsigned char *data = nullptr;
    unsigned long size = 0;
  } output;
  const ByteView profile = fitting_profile(picture);
  const Bytes exif = exif_of(picture);
  Codec<jpeg_compress_struct> jpeg;
  jpeg.run([&](j_compress_ptr state) {
    jpeg_create_compress(state);
    jpeg_mem_dest(state, &output.data, &output.size);
    state->image_width = static_cast<JDIMENSION>(picture.width);
    state->image_height = static_cast<JDIMENSION>(picture.height);
    state->input_components = picture.channels;
    state->in_color_space = picture.is_grey() ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(state);
    jpeg_set_quality(state, quality, TRUE);
    jpeg_start_compress(state, TRUE);
    if (!exif.empty()) {
      jpeg_write_marker(state, exif_marker, exif.data(), static_cast<unsigned>(exif.size()));
    }
    if (!profile.empty()) {
      jpeg_write_icc_profile(state, profile.data(), static_cast<unsigned>(profile.size()));
    }
    while (state->next_scanline < state->image_height) {
      auto *row = const_cast<JSAMPROW>(picture.samples.data() +
                                       state->next_scanline * picture.width * picture.channels);
      jpeg_write_scanlines(state, &row, 1);
    }
    jpeg_finish_compress(state);
  });
  return {output.data, output.data + output.size};
}

} // namespace gpgpu::io
