#pragma once

#include <gpgpu/context.hpp>
#include <gpgpu/sparse.hpp>

#include <cstdint>
#include <filesystem>
#include <variant>

/// Files, in the target `gpgpu::io`.
namespace gpgpu {

struct LoadOptions {
  /// Accepts integers that float32 cannot hold, and values beyond its range, by rounding them.
  bool round = false;
};

/// Reads a PNG, JPEG, `.npy` or Matrix Market file, recognised by its content. Photos come out
/// upright.
Array load(const Context &gpu, const std::filesystem::path &path, const LoadOptions &options = {});

/// The same, except that a Matrix Market file of coordinates stays sparse.
std::variant<Array, Sparse> load_any(const Context &gpu, const std::filesystem::path &path,
                                     const LoadOptions &options = {});
/// Throws at any other file.
Sparse load_sparse(const Context &gpu, const std::filesystem::path &path,
                   const LoadOptions &options = {});

/// Looks colours up in the 1D or 3D table of a `.cube` file.
Array lut(const Array &x, const std::filesystem::path &file);

struct SaveOptions {
  int depth = 0;    ///< Bits per channel of a PNG, 8 or 16. By default, the deepest input's.
  int quality = 90; ///< Of a JPEG, 1 to 100.
};

struct SaveReport {
  std::int64_t nans = 0; ///< How many NaNs a picture format stored as 0.
};

/// Writes the format that the extension names. Pictures are clipped and rounded; `.npy` is exact.
/// The file appears whole or not at all.
SaveReport save(const std::filesystem::path &path, const Array &x, const SaveOptions &options = {});

} // namespace gpgpu
