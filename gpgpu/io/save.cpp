#include "core/fail.hpp"
#include "io/formats.hpp"
#include "ops/image/alpha.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>
#include <cmath>
#include <locale>

namespace gpgpu {
namespace {

enum class FileFormat { png, jpeg, npy };

FileFormat format_of(const std::filesystem::path &path) {
  std::string extension = path.extension().string();
  for (char &letter : extension) {
    letter = std::tolower(letter, std::locale::classic());
  }
  if (extension == ".png") {
    return FileFormat::png;
  }
  if (extension == ".jpg" || extension == ".jpeg") {
    return FileFormat::jpeg;
  }
  if (extension != ".npy") {
    fail("{}: expected the extension .png, .jpg, .jpeg or .npy", path.string());
  }
  return FileFormat::npy;
}

/// What `x` looks like. Plain numbers are taken to run from 0 to 1.
Array picture_of(const Array &x) {
  const ops::Meaning &meaning = x.value().meaning;
  if (meaning.kind == ops::Meaning::Kind::changed_levels) {
    fail("the result comes from arithmetic on {0}-bit whole numbers, so white may be 1 or {1}; end "
         "with as_picture if it is {1}, or with as_numbers if it is 1",
         meaning.info.depth, (1 << meaning.info.depth) - 1);
  }
  ops::expect_real("a picture", x);
  if (x.size() == 0) {
    fail("a picture needs some pixels; got shape {}", x.shape());
  }
  return as_picture(x);
}

io::Picture download(const Array &x, int depth, const PictureInfo &info) {
  io::Picture picture{.height = x.shape()[0],
                      .width = x.shape()[1],
                      .channels = x.shape().axes() == 3 ? static_cast<int>(x.shape()[2]) : 1,
                      .depth = depth,
                      .colour_profile = info.colour_profile ? *info.colour_profile : io::Bytes()};
  picture.samples.resize(picture.bytes());
  if (depth == 8) {
    x.read(std::span(picture.samples));
  } else {
    x.read(std::span(reinterpret_cast<std::uint16_t *>(picture.samples.data()),
                     picture.samples.size() / 2));
  }
  return picture;
}

/// Each row's count is exact in float32, which the count of the whole picture may not be.
std::int64_t count_nans(const Array &picture) {
  if (picture.value().node->bounds().is_known()) {
    return 0;
  }
  Array rows = sum(isnan(as_numbers(picture.eval())), 1);
  std::int64_t count = 0;
  for (const float row : rows.to_vector()) {
    count += std::llround(row);
  }
  return count;
}

SaveReport save_picture(const std::filesystem::path &path, FileFormat format, const Array &x,
                        const SaveOptions &options) {
  const Array picture = picture_of(x);
  const PictureInfo info = *picture.picture();
  const SaveReport report{.nans = count_nans(picture)};
  if (format == FileFormat::png) {
    const int depth = options.depth != 0 ? options.depth : std::min(info.depth, 16);
    io::write_file(path, io::encode_png(download(picture, depth, info)));
    return report;
  }
  const bool has_fourth_or_second = ops::has_pixels(x.shape()) && x.shape()[2] != 3;
  if (has_fourth_or_second && info.alpha == Alpha::none) {
    fail("a JPEG holds grey or three colours, and this picture has {} plain channels",
         x.shape()[2]);
  }
  const Array opaque =
      has_fourth_or_second ? Array(ops::flattened_on_white(picture.value())) : picture;
  io::write_file(path, io::encode_jpeg(download(opaque, 8, info), options.quality));
  return report;
}

} // namespace

void io::expect_known_extension(const std::filesystem::path &path) { format_of(path); }

SaveReport save(const std::filesystem::path &path, const Array &x, const SaveOptions &options) {
  const FileFormat format = format_of(path);
  try {
    if (options.depth != 0 && options.depth != 8 &&
        (options.depth != 16 || format != FileFormat::png)) {
      fail("expected a depth of 8, or 16 for a PNG, got {}", options.depth);
    }
    if (options.quality < 1 || options.quality > 100) {
      fail("expected a quality from 1 to 100, got {}", options.quality);
    }
    if (format != FileFormat::npy) {
      return save_picture(path, format, x, options);
    }
    if (options.depth != 0) {
      fail("a .npy file holds float32, and has no depth to choose");
    }
    io::write_file(path, io::encode_npy({x.shape(), x.to_vector(), x.is_complex()}));
    return {};
  } catch (const Error &error) {
    fail("{}: {}", path.string(), error.what());
  }
}

} // namespace gpgpu
