#pragma once

#include "core/rect.hpp"
#include "io/picture.hpp"
#include "io/words.hpp"

#include <gpgpu/io.hpp>

/// The codecs. Their errors give the cause, and the caller adds the file's name.
namespace gpgpu::io {

Picture decode_png(ByteView file);
Bytes encode_png(const Picture &picture);

Picture decode_jpeg(ByteView file);
/// Takes 8-bit grey or RGB.
Bytes encode_jpeg(const Picture &picture, int quality);

/// Where each page starts, without thumbnails. These two read only what they need of the file.
std::vector<std::uint64_t> tiff_pages(const std::filesystem::path &path);
Picture decode_tiff(const std::filesystem::path &path, std::uint64_t page);
Bytes encode_tiff(const Picture &picture);

Picture decode_netpbm(ByteView file);
/// Takes grey or RGB, and writes floats as PFM.
Bytes encode_netpbm(const Picture &picture);

/// `format` is BMP, TGA, GIF or HDR.
Picture decode_with_stb(ByteView file, std::string_view format);
Bytes encode_bmp(const Picture &picture);
Bytes encode_hdr(const Picture &picture);

/// The contents of a numeric file, as float32.
struct Numbers {
  Shape shape;
  std::vector<float> values; ///< Row-major; pairs if complex.
  bool is_complex = false;
  int level_bits = 0; ///< 8 or 16 if the file held unsigned integers of that size.
};

Numbers decode_npy(ByteView file, const LoadOptions &options);
Bytes encode_npy(const Numbers &numbers);

Numbers decode_table(ByteView file, const LoadOptions &options);
Bytes encode_csv(const Numbers &numbers);
Bytes encode_tsv(const Numbers &numbers);

/// A Matrix Market file, with both halves of a symmetric matrix.
struct Entries {
  bool is_sparse = false;
  bool is_vector = false;
  bool is_complex = false;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::vector<Sparse::Entry> entries{};
  std::vector<Sparse::Entry> imaginary{};
};

Entries decode_matrix_market(ByteView file, const LoadOptions &options);
Bytes encode_matrix_market(const Numbers &numbers);
Bytes encode_coordinates(std::int64_t rows, std::int64_t columns,
                         std::span<const Sparse::Entry> entries);

struct Cube {
  Shape shape; ///< As `lut` takes it.
  std::vector<float> values;
  std::array<float, 3> low{0, 0, 0};
  std::array<float, 3> high{1, 1, 1};
};

Cube decode_cube(ByteView file);

/// A format that `save` writes: either pictures or numbers.
struct Writer {
  std::vector<std::string_view> extensions;
  std::vector<int> depths{};
  bool has_alpha = false;
  Bytes (*encode_picture)(const Picture &, int quality) = nullptr;
  Bytes (*encode_numbers)(const Numbers &) = nullptr;
};

/// Throws, with the name, at an unknown extension.
const Writer &writer_for(const std::filesystem::path &path);

} // namespace gpgpu::io
