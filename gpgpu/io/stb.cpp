#include "io/formats.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <memory>

// BMP, TGA, GIF and Radiance HDR.
namespace gpgpu::io {
namespace {

/// stb_image takes whatever lies beyond the end of a file for zeros. This notices when it does.
struct Stream {
  ByteView rest;
  /// Its HDR reader would loop for ever on those zeros, and gets line ends instead.
  bool is_hdr = false;
  const char *buffer = nullptr;
  bool ran_out = false;

  static int read(void *self, char *to, int size) {
    Stream &stream = *static_cast<Stream *>(self);
    const std::size_t count = std::min<std::size_t>(size, stream.rest.size());
    // The first read fills its buffer, which may ask for more than it needs.
    stream.buffer = stream.buffer != nullptr ? stream.buffer : to;
    stream.ran_out = stream.ran_out ||
                     (to == stream.buffer ? count == 0 : count < static_cast<std::size_t>(size));
    if (count == 0 && stream.is_hdr) {
      std::fill_n(to, size, '\n');
      return size;
    }
    std::copy_n(stream.rest.begin(), count, to);
    stream.rest = stream.rest.subspan(count);
    return static_cast<int>(count);
  }

  static void skip(void *self, int count) {
    ByteView &rest = static_cast<Stream *>(self)->rest;
    rest = rest.subspan(std::min<std::size_t>(count, rest.size()));
  }

  static int is_at_end(void *self) { return static_cast<Stream *>(self)->rest.empty() ? 1 : 0; }
};

/// Pixels in a byte.
constexpr int best_run_length = 64;

constexpr stbi_io_callbacks callbacks{Stream::read, Stream::skip, Stream::is_at_end};

void append(void *file, void *data, int size) {
  const auto *first = static_cast<const std::uint8_t *>(data);
  static_cast<Bytes *>(file)->insert(static_cast<Bytes *>(file)->end(), first, first + size);
}

bool is_opaque(const Picture &picture) {
  for (std::size_t at = 3; at < picture.samples.size(); at += 4) {
    if (picture.samples[at] != 255) {
      return false;
    }
  }
  return true;
}

} // namespace

Picture decode_with_stb(ByteView file, std::string_view format) {
  int width = 0;
  int height = 0;
  Picture picture{.depth = format == "HDR" ? 32 : 8};
  const Stream start{file, format == "HDR"};
  Stream header = start;
  if (stbi_info_from_callbacks(&callbacks, &header, &width, &height, &picture.channels) == 0) {
    fail("this {} is damaged, too large, or of a kind that is not read, such as a run-length BMP",
         format);
  }
  expect_pixels_within_limit(width, std::abs(std::int64_t{height}), file.size(),
                             format == "GIF" ? best_compression : best_run_length);
  Stream stream = start;
  const auto decode = [&](auto function) -> void * {
    return function(&callbacks, &stream, &width, &height, &picture.channels, 0);
  };
  const std::unique_ptr<void, void (*)(void *)> samples(
      picture.depth == 32 ? decode(stbi_loadf_from_callbacks) : decode(stbi_load_from_callbacks),
      stbi_image_free);
  if (!samples || stream.ran_out) {
    fail("this {} is {}", format, stream.ran_out ? "cut short" : "damaged");
  }
  picture.width = width;
  picture.height = height;
  const auto *first = static_cast<const std::uint8_t *>(samples.get());
  picture.samples.assign(first, first + picture.bytes());
  if (format == "GIF" && is_opaque(picture)) {
    keep_channels(picture, {0, 1, 2});
  }
  return picture;
}

Bytes encode_bmp(const Picture &picture) {
  Picture colours = picture;
  if (picture.channels == 2) {
    keep_channels(colours, {0, 0, 0, 1});
  }
  Bytes file;
  stbi_write_bmp_to_func(append, &file, static_cast<int>(colours.width),
                         static_cast<int>(colours.height), colours.channels,
                         colours.samples.data());
  return file;
}

Bytes encode_hdr(const Picture &picture) {
  std::vector<float> light(picture.samples.size() / sizeof(float));
  std::memcpy(light.data(), picture.samples.data(), picture.samples.size());
  // The format has no sign, no infinity and no NaN.
  std::transform(light.begin(), light.end(), light.begin(),
                 [](float value) { return value > 0 ? std::min(value, 1e38F) : 0; });
  Bytes file;
  stbi_write_hdr_to_func(append, &file, static_cast<int>(picture.width),
                         static_cast<int>(picture.height), picture.channels, light.data());
  return file;
}

} // namespace gpgpu::io
