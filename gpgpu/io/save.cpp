#include "core/fail.hpp"
#include "io/stages.hpp"
#include "ops/image/alpha.hpp"
#include "ops/linalg/sparse.hpp"

#include <gpgpu/gpgpu.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gpgpu {
namespace io {
namespace {

template <Bytes (*encode)(const Picture &)> Bytes without_quality(const Picture &picture, int) {
  return encode(picture);
}

const std::vector<Writer> &writers() {
  static const std::vector<Writer> table{
      {{".png"}, {8, 16}, true, without_quality<encode_png>},
      {{".jpg", ".jpeg"}, {8}, false, encode_jpeg},
      {{".tif", ".tiff"}, {8, 16, 32}, true, without_quality<encode_tiff>},
      {{".bmp"}, {8}, true, without_quality<encode_bmp>},
      {{".pnm", ".pgm", ".ppm"}, {8, 16}, false, without_quality<encode_netpbm>},
      {{".pfm"}, {32}, false, without_quality<encode_netpbm>},
      {{".hdr"}, {32}, false, without_quality<encode_hdr>},
      {.extensions = {".npy"}, .encode_numbers = encode_npy},
      {.extensions = {".csv"}, .encode_numbers = encode_csv},
      {.extensions = {".tsv", ".txt"}, .encode_numbers = encode_tsv},
      {.extensions = {".mtx"}, .encode_numbers = encode_matrix_market}};
  return table;
}

/// Each row's count is exact in float32, which the count of the whole picture may not be.
std::int64_t count_nans(const Array &picture) {
  if (picture.value().node->bounds().is_known()) {
    return 0;
  }
  std::int64_t count = 0;
  for (const float row : sum(isnan(as_numbers(picture.eval())), 1).to_vector()) {
    count += std::llround(row);
  }
  return count;
}

/// The depth that was asked for, or else the format's nearest to the deepest input's.
int depth_for(const Writer &writer, int asked, int of_inputs) {
  const std::vector<int> &depths = writer.depths;
  if (asked != 0 && std::find(depths.begin(), depths.end(), asked) == depths.end()) {
    fail("expected a depth of {} for this format, got {}", fmt::join(depths, " or "), asked);
  }
  return asked != 0 ? asked : *std::lower_bound(depths.begin(), depths.end() - 1, of_inputs);
}

Picture downloaded(const Array &x, int depth) {
  const PictureInfo info = *x.picture();
  Picture picture{.height = x.shape()[0],
                  .width = x.shape()[1],
                  .channels = x.shape().axes() == 3 ? static_cast<int>(x.shape()[2]) : 1,
                  .depth = depth,
                  .alpha = info.alpha,
                  .colour_profile = info.colour_profile ? *info.colour_profile : Bytes(),
                  .date_taken = info.date_taken};
  picture.samples.resize(picture.bytes());
  picture.with_samples([&](auto samples) { x.read(samples); });
  return picture;
}

} // namespace

const Writer &writer_for(const std::filesystem::path &path) {
  const std::string extension = lower_case(path.extension().string());
  std::vector<std::string_view> known;
  for (const Writer &writer : writers()) {
    if (std::find(writer.extensions.begin(), writer.extensions.end(), extension) !=
        writer.extensions.end()) {
      return writer;
    }
    known.push_back(writer.extensions[0]);
  }
  fail("{}: expected one of the extensions {}", path.string(), fmt::join(known, ", "));
}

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

Array opaque(const Array &picture) {
  if (!ops::has_pixels(picture.shape()) || picture.shape()[2] == 3) {
    return picture;
  }
  if (!picture.value().has_alpha()) {
    fail("this format holds grey or three colours, and the picture has {} plain channels",
         picture.shape()[2]);
  }
  return Array(ops::flattened_on_white(picture.value()));
}

Saving::Saving(std::filesystem::path path, const Array &x, const SaveOptions &options)
    : path_(std::move(path)), writer_(writer_for(path_)), quality_(options.quality), array_(x) {
  naming(path_, [&] {
    if (quality_ < 1 || quality_ > 100) {
      fail("expected a quality from 1 to 100, got {}", quality_);
    }
    if (writer_.encode_numbers != nullptr && options.depth != 0) {
      fail("this format holds float32, and has no depth to choose");
    }
    if (writer_.encode_numbers == nullptr) {
      array_ = picture_of(x);
      depth_ = depth_for(writer_, options.depth, array_.picture()->depth);
      report_.nans = depth_ < 32 ? count_nans(array_) : 0;
      array_ = writer_.has_alpha ? array_ : opaque(array_);
      array_ = depth_ == 8 ? quantize(array_, 8) : array_;
    }
    array_.eval();
  });
}

void Saving::download() {
  const Array x = std::exchange(array_, {});
  naming(path_, [&] {
    contents_ = depth_ != 0 ? Contents(downloaded(x, depth_))
                            : Numbers{x.shape(), x.to_vector(), x.is_complex()};
  });
}

Bytes Saving::encode() const {
  return naming(path_, [&] {
    return depth_ != 0 ? writer_.encode_picture(std::get<Picture>(contents_), quality_)
                       : writer_.encode_numbers(std::get<Numbers>(contents_));
  });
}

void Saving::write(ByteView file) const {
  naming(path_, [&] { write_file(path_, file); });
}

} // namespace io

SaveReport save(const std::filesystem::path &path, const Array &x, const SaveOptions &options) {
  io::Saving saving(path, x, options);
  saving.download();
  saving.write(saving.encode());
  return saving.report();
}

void save(const std::filesystem::path &path, const Sparse &matrix) {
  io::naming(path, [&] {
    if (io::lower_case(path.extension().string()) != ".mtx") {
      fail("expected the extension .mtx for a sparse matrix");
    }
    io::write_file(path,
                   io::encode_coordinates(matrix.rows(), matrix.columns(), matrix.value().entries));
  });
}

} // namespace gpgpu
