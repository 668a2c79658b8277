#include "core/fail.hpp"
#include "io/formats.hpp"
#include "ops/linalg/sparse.hpp"

#include <gpgpu/image.hpp>

namespace gpgpu {
namespace {

Array upload(const Context &gpu, io::Picture picture) {
  const auto *wide = reinterpret_cast<const std::uint16_t *>(picture.samples.data());
  const Array image = picture.depth == 8
                          ? gpu.image(picture.shape(), picture.samples)
                          : gpu.image(picture.shape(), std::span(wide, picture.samples.size() / 2));
  PictureInfo info = *image.picture();
  if (!picture.colour_profile.empty()) {
    info.colour_profile = std::make_shared<io::Bytes>(std::move(picture.colour_profile));
  }
  return as_picture(image, info);
}

Array upload(const Context &gpu, const io::Numbers &numbers) {
  if (numbers.is_complex) {
    const auto *pairs = reinterpret_cast<const std::complex<float> *>(numbers.values.data());
    return gpu.array(numbers.shape, std::span(pairs, numbers.values.size() / 2));
  }
  const Array array = gpu.array(numbers.shape, numbers.values);
  return numbers.level_bits != 0 ? as_levels(array, numbers.level_bits) : array;
}

std::variant<Array, Sparse> upload(const Context &gpu, io::Entries matrix) {
  if (matrix.is_sparse) {
    return Sparse(gpu, matrix.rows, matrix.columns, std::move(matrix.entries));
  }
  return ops::dense(gpu, {matrix.rows, matrix.columns}, matrix.entries);
}

} // namespace

std::variant<Array, Sparse> load_any(const Context &gpu, const std::filesystem::path &path,
                                     const LoadOptions &options) {
  try {
    const io::Bytes file = io::read_file(path);
    const std::string_view start = io::as_text(file);
    if (start.starts_with("\x89PNG")) {
      return upload(gpu, io::decode_png(file));
    }
    if (start.starts_with("\xFF\xD8\xFF")) {
      return upload(gpu, io::decode_jpeg(file));
    }
    if (start.starts_with("\x93NUMPY")) {
      return upload(gpu, io::decode_npy(file, options));
    }
    if (start.starts_with("%%")) {
      return upload(gpu, io::decode_matrix_market(file, options));
    }
    fail("expected a PNG, JPEG, .npy or Matrix Market file, got {}",
         file.empty() ? "an empty one" : "something else");
  } catch (const Error &error) {
    fail("{}: {}", path.string(), error.what());
  }
}

Array load(const Context &gpu, const std::filesystem::path &path, const LoadOptions &options) {
  const std::variant<Array, Sparse> loaded = load_any(gpu, path, options);
  const auto *sparse = std::get_if<Sparse>(&loaded);
  return sparse != nullptr ? sparse->to_dense() : std::get<Array>(loaded);
}

Sparse load_sparse(const Context &gpu, const std::filesystem::path &path,
                   const LoadOptions &options) {
  const std::variant<Array, Sparse> loaded = load_any(gpu, path, options);
  if (!std::holds_alternative<Sparse>(loaded)) {
    fail("{}: expected a Matrix Market file of coordinates, got a dense array", path.string());
  }
  return std::get<Sparse>(loaded);
}

} // namespace gpgpu
