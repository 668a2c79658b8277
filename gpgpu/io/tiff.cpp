#include "io/formats.hpp"

#include <tiffio.h>

#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sstream>

namespace gpgpu::io {
namespace {

namespace fs = std::filesystem;

/// Owns a libtiff handle, and turns the library's failures into exceptions.
class Tiff {
public:
  template <class Open> explicit Tiff(Open open) {
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions *)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF *, void *, const char *, const char *, va_list) { return 1; },
        nullptr);
    handle_.reset(open(options.get()));
    check(handle_ != nullptr);
  }
  Tiff(const Tiff &) = delete;
  Tiff &operator=(const Tiff &) = delete;
  ~Tiff() = default;

  static Tiff reading(const fs::path &path) {
    return Tiff([&](TIFFOpenOptions *options) { return TIFFOpenExt(path.c_str(), "r", options); });
  }

  [[nodiscard]] TIFF *get() const { return handle_.get(); }

  /// False after the last.
  bool read_next_directory() {
    error_.clear();
    const bool is_there = TIFFReadDirectory(get()) != 0;
    check(is_there || error_.empty());
    return is_there;
  }

  [[nodiscard]] std::string text(ttag_t tag) const {
    const char *value = nullptr;
    return TIFFGetField(get(), tag, &value) != 0 && value != nullptr ? value : "";
  }

  void check(bool is_done) const {
    if (!is_done) {
      fail("TIFF: {}", error_.empty() ? "the file is damaged" : error_);
    }
  }

  template <class Field> [[nodiscard]] Field field(ttag_t tag) const {
    Field value{};
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

private:
  static int keep_error(TIFF *, void *error, const char *, const char *format, va_list arguments) {
    std::array<char, 200> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    *static_cast<std::string *>(error) = message.data();
    return 1;
  }

  std::string error_;
  std::unique_ptr<TIFF, void (*)(TIFF *)> handle_{nullptr, TIFFClose};
};

/// Palettes, fewer bits and other colour models, which libtiff turns into 8-bit RGBA.
void read_as_colours(const Tiff &tiff, Picture &picture, bool is_grey, bool has_alpha) {
  picture.channels = 4;
  picture.depth = 8;
  // Left untouched until the pixels are really there. NOLINTNEXTLINE(modernize-avoid-c-arrays)
  const auto raster = std::make_unique_for_overwrite<std::uint32_t[]>(picture.bytes() / 4);
  // Asking for the file's own orientation leaves the rows as they are stored.
  tiff.check(TIFFReadRGBAImageOriented(tiff.get(), static_cast<std::uint32_t>(picture.width),
                                       static_cast<std::uint32_t>(picture.height), raster.get(),
                                       tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
  const auto *first = reinterpret_cast<const std::uint8_t *>(raster.get());
  picture.samples.assign(first, first + picture.bytes());
  if (!has_alpha) {
    keep_channels(picture, is_grey ? std::vector{0} : std::vector{0, 1, 2});
  }
}

/// A strip is a tile as wide as the picture.
void read_samples(const Tiff &tiff, Picture &picture) {
  const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
  const Point block =
      is_tiled
          ? Point{tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                  tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)}
          : Point{picture.width,
                  std::min<Count>(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), picture.height)};
  tiff.check(block.x > 0 && block.y > 0 && block.x <= picture.width + 4096 &&
             block.y <= picture.height + 4096);
  const int planes = tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
                         ? picture.channels
                         : 1;
  const Count pixel = picture.channels * picture.depth / 8;
  const Count unit = pixel / planes;
  const Count size = block.x * block.y * unit;
  const auto buffer =
      std::make_unique_for_overwrite<std::uint8_t[]>(size); // NOLINT(modernize-avoid-c-arrays)
  picture.samples.reserve(picture.bytes());
  std::uint32_t number = 0;
  for (int plane = 0; plane < planes; ++plane) {
    for (const Rect part : cut(rect_of({picture.width, picture.height}), block)) {
      const auto read = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
      tiff.check(read(tiff.get(), number++, buffer.get(), size) >= part.y.size() * block.x * unit);
      picture.samples.resize(
          std::max<Count>(std::ssize(picture.samples), part.y.end * picture.width * pixel));
      const Count run = planes == 1 ? part.x.size() : 1;
      for (Count y = 0; y < part.y.size(); ++y) {
        for (Count x = 0; x < part.x.size(); x += run) {
          std::memcpy(
              &picture.samples[((part.y.begin + y) * picture.width + part.x.begin + x) * pixel +
                               plane * unit],
              &buffer[(y * block.x + x) * unit], run * unit);
        }
      }
    }
  }
}

/// To colours that grow with the light, and are not weighted by alpha.
void straighten(Picture &picture, bool is_inverted, bool is_weighted) {
  picture.with_samples([&](auto samples) {
    using Sample = typename decltype(samples)::value_type;
    constexpr bool is_level = std::is_integral_v<Sample>;
    constexpr double white = is_level ? std::numeric_limits<Sample>::max() : 1;
    for (std::size_t at = 0; at < samples.size(); at += picture.channels) {
      const double alpha = samples[at + picture.channels - 1];
      for (int colour = 0; is_weighted && alpha > 0 && colour + 1 < picture.channels; ++colour) {
        const double straight = samples[at + colour] * white / alpha;
        samples[at + colour] =
            static_cast<Sample>(is_level ? std::min(straight + 0.5, white) : straight);
      }
      samples[at] = static_cast<Sample>(is_inverted ? white - samples[at] : samples[at]);
    }
  });
}

void read_pixels(const Tiff &tiff, Picture &picture) {
  const auto model = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  const auto format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const int bits = picture.depth = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  picture.channels = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  std::uint16_t extras = 0;
  const std::uint16_t *kinds = nullptr;
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  const bool is_grey = model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_MINISWHITE;
  const bool is_plain =
      (is_grey || model == PHOTOMETRIC_RGB) && picture.channels <= 4 &&
      (format == SAMPLEFORMAT_IEEEFP ? bits == 32
                                     : format == SAMPLEFORMAT_UINT && (bits == 8 || bits == 16));
  if (is_plain) {
    read_samples(tiff, picture);
  } else if (bits <= 8 && format == SAMPLEFORMAT_UINT && extras <= 1) {
    read_as_colours(tiff, picture, is_grey, extras > 0);
  } else {
    fail("expected a TIFF with up to 4 channels of 8 or 16 bits or float32, got {} of {}-bit {}; "
         "save it as float32, or as .npy",
         picture.channels, bits,
         format == SAMPLEFORMAT_IEEEFP
             ? "floats"
             : (format == SAMPLEFORMAT_UINT ? "levels" : "signed or complex numbers"));
  }
  if (is_plain && extras > 0 && kinds[extras - 1] == EXTRASAMPLE_UNSPECIFIED) {
    picture.alpha = Alpha::none;
  }
  const bool is_weighted = extras == 1 && (!is_plain || kinds[0] == EXTRASAMPLE_ASSOCALPHA);
  if (const bool is_inverted = is_plain && model == PHOTOMETRIC_MINISWHITE;
      is_inverted || is_weighted) {
    straighten(picture, is_inverted, is_weighted);
  }
}

Tiff writing_to(std::stringstream &file) {
  const auto stream = [](thandle_t handle) -> std::stringstream & {
    return *static_cast<std::stringstream *>(handle);
  };
  using Stream = decltype(stream);
  return Tiff([&](TIFFOpenOptions *options) {
    return TIFFClientOpenExt(
        "", "w", &file, [](thandle_t, void *, tmsize_t) -> tmsize_t { return 0; },
        [](thandle_t handle, void *data, tmsize_t size) {
          return Stream()(handle).write(static_cast<char *>(data), size) ? size : -1;
        },
        [](thandle_t handle, toff_t offset, int from) -> toff_t {
          std::stringstream &out = Stream()(handle);
          const auto now = static_cast<toff_t>(out.tellp());
          const auto end = static_cast<toff_t>(out.seekp(0, std::ios::end).tellp());
          const toff_t wanted = offset + (from == SEEK_SET ? 0 : (from == SEEK_CUR ? now : end));
          out << std::string(wanted > end ? wanted - end : 0, 0);
          out.seekp(static_cast<std::streamoff>(wanted));
          return wanted;
        },
        [](thandle_t) { return 0; },
        [](thandle_t handle) -> toff_t { return Stream()(handle).view().size(); }, nullptr, nullptr,
        options);
  });
}

} // namespace

std::vector<std::uint64_t> tiff_pages(const fs::path &path) {
  Tiff tiff = Tiff::reading(path);
  const std::string description = tiff.text(TIFFTAG_IMAGEDESCRIPTION);
  std::vector<std::uint64_t> pages;
  for (bool is_there = true; is_there; is_there = tiff.read_next_directory()) {
    if (pages.empty() || (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) &
                          (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) {
      pages.push_back(TIFFCurrentDirOffset(tiff.get()));
    }
  }
  if (pages.size() == 1 && description.starts_with("ImageJ=") &&
      description.find("\nimages=") != std::string::npos &&
      description.find("\nimages=1\n") == std::string::npos) {
    fail("this ImageJ stack has no page for each frame; save it as an image sequence");
  }
  return pages;
}

Picture decode_tiff(const fs::path &path, std::uint64_t page) {
  const Tiff tiff = Tiff::reading(path);
  tiff.check(TIFFSetSubDirectory(tiff.get(), page) != 0);
  Picture picture{.height = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                  .width = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH)};
  expect_pixels_within_limit(picture.width, picture.height, fs::file_size(path));
  read_pixels(tiff, picture);
  std::uint32_t size = 0;
  if (const std::uint8_t *profile = nullptr;
      TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0) {
    picture.colour_profile.assign(profile, profile + size);
  }
  turn_upright(picture, tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION));
  picture.date_taken = tiff.text(TIFFTAG_DATETIME);
  if (const auto exif = tiff.field<toff_t>(TIFFTAG_EXIFIFD);
      exif != 0 && TIFFReadEXIFDirectory(tiff.get(), exif) != 0) {
    const std::string original = tiff.text(EXIFTAG_DATETIMEORIGINAL);
    picture.date_taken = original.empty() ? picture.date_taken : original;
  }
  return picture;
}

Bytes encode_tiff(const Picture &picture) {
  std::stringstream file;
  {
    const Tiff tiff = writing_to(file);
    const auto set = [&](ttag_t tag, auto... values) {
      tiff.check(TIFFSetField(tiff.get(), tag, values...) != 0);
    };
    set(TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(picture.width));
    set(TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(picture.height));
    set(TIFFTAG_SAMPLESPERPIXEL, picture.channels);
    set(TIFFTAG_BITSPERSAMPLE, picture.depth);
    set(TIFFTAG_SAMPLEFORMAT, picture.depth == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    set(TIFFTAG_PHOTOMETRIC, picture.is_grey() ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
    if (const std::uint16_t alpha =
            picture.alpha == Alpha::none ? EXTRASAMPLE_UNSPECIFIED : EXTRASAMPLE_UNASSALPHA;
        picture.channels % 2 == 0) {
      set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
    }
    if (const ByteView profile = fitting_profile(picture); !profile.empty()) {
      set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
    }
    if (!picture.date_taken.empty()) {
      set(TIFFTAG_DATETIME, picture.date_taken.substr(0, date_length).c_str());
    }
    const std::size_t row = picture.samples.size() / static_cast<std::size_t>(picture.height);
    for (std::uint32_t y = 0; y < picture.height; ++y) {
      tiff.check(TIFFWriteScanline(
                     tiff.get(), const_cast<std::uint8_t *>(&picture.samples[y * row]), y, 0) == 1);
    }
    tiff.check(TIFFFlush(tiff.get()) != 0);
  }
  return {file.view().begin(), file.view().end()};
}

} // namespace gpgpu::io
