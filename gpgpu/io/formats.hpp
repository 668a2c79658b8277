#pragma once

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

/// The contents of a numeric file, as float32.
struct Numbers {
  Shape shape;
  std::vector<float> values; ///< Row-major; pairs if complex.
  bool is_complex = false;
  int level_bits = 0; ///< 8 or 16 if the file held unsigned integers of that size.
};

Numbers decode_npy(ByteView file, const LoadOptions &options);
Bytes encode_npy(const Numbers &numbers);

/// A Matrix Market file, with both halves of a symmetric matrix.
struct Entries {
  bool is_sparse = false;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::vector<Sparse::Entry> entries{};
};

Entries decode_matrix_market(ByteView file, const LoadOptions &options);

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
