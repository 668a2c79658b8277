#include "core/fail.hpp"
#include "io/stages.hpp"
#include "ops/linalg/sparse.hpp"

#include <gpgpu/gpgpu.hpp>

namespace gpgpu {
namespace {

Array uploaded(const Context &gpu, io::Picture picture) {
  const Array image = picture.with_samples([&](auto samples) {
    if constexpr (std::is_same_v<decltype(samples), std::span<float>>) {
      return as_picture(gpu.array(picture.shape(), samples), {.depth = 32});
    } else {
      return gpu.image(picture.shape(), samples);
    }
  });
  PictureInfo info = *image.picture();
  info.alpha = picture.alpha;
  info.date_taken = picture.date_taken;
  if (!picture.colour_profile.empty()) {
    info.colour_profile = std::make_shared<io::Bytes>(std::move(picture.colour_profile));
  }
  return as_picture(image, info);
}

Array uploaded(const Context &gpu, const io::Numbers &numbers) {
  if (numbers.is_complex) {
    const auto *pairs = reinterpret_cast<const std::complex<float> *>(numbers.values.data());
    return gpu.array(numbers.shape, std::span(pairs, numbers.values.size() / 2));
  }
  const Array array = gpu.array(numbers.shape, numbers.values);
  return numbers.level_bits != 0 ? as_levels(array, numbers.level_bits) : array;
}

std::variant<Array, Sparse> uploaded(const Context &gpu, io::Entries matrix) {
  if (matrix.is_sparse && !matrix.is_complex && !matrix.is_vector) {
    return Sparse(gpu, matrix.rows, matrix.columns, std::move(matrix.entries));
  }
  const Shape shape{matrix.rows, matrix.columns};
  const Array real = ops::dense(gpu, shape, matrix.entries);
  return reshape(matrix.is_complex ? complex(real, ops::dense(gpu, shape, matrix.imaginary)) : real,
                 matrix.is_vector ? Shape{matrix.rows} : shape);
}

} // namespace

io::Loaded io::upload(const Context &gpu, const std::filesystem::path &path, Contents contents) {
  return naming(path, [&] {
    return std::visit([&](auto &held) -> Loaded { return uploaded(gpu, std::move(held)); },
                      contents);
  });
}

std::variant<Array, Sparse> load_any(const Context &gpu, const std::filesystem::path &path,
                                     const LoadOptions &options) {
  return io::upload(gpu, path, io::read_contents(path, options));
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
    fail("{}: expected a Matrix Market file of real coordinates, got a dense array", path.string());
  }
  return std::get<Sparse>(loaded);
}

} // namespace gpgpu
