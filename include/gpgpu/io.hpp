#pragma once

#include <gpgpu/context.hpp>
#include <gpgpu/shader.hpp>
#include <gpgpu/sparse.hpp>

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

/// Files, in the target `gpgpu::io`.
namespace gpgpu {

struct LoadOptions {
  /// Accepts integers that float32 cannot hold, and values beyond its range, by rounding them.
  bool round = false;
  /// Of a TIFF, from 1. One with several pages needs it.
  int page = 0;

  // The rest is for text tables, whose form is otherwise found from their content.

  /// Names, or numbers from 1.
  std::vector<std::string> columns{};
  /// A space stands for any run of spaces and tabs.
  char delimiter = 0;
  char decimal = 0;
  std::int64_t skip_lines = 0;
};

/// Reads a picture, a table, or a `.npy` or Matrix Market file, recognised by its content. Photos
/// come out upright. docs/formats.md has the details.
Array load(const Context &gpu, const std::filesystem::path &path, const LoadOptions &options = {});

/// The same, except that a Matrix Market file of coordinates stays sparse.
std::variant<Array, Sparse> load_any(const Context &gpu, const std::filesystem::path &path,
                                     const LoadOptions &options = {});
/// Throws at any other file.
Sparse load_sparse(const Context &gpu, const std::filesystem::path &path,
                   const LoadOptions &options = {});

/// 1 unless the file is a TIFF.
int count_pages(const std::filesystem::path &path);

/// Looks colours up in the 1D or 3D table of a `.cube` file.
Array lut(const Array &x, const std::filesystem::path &file);

struct SaveOptions {
  int depth = 0;    ///< Bits per channel: 8, 16 or 32. By default, the deepest input's.
  int quality = 90; ///< Of a JPEG, 1 to 100.
};

struct SaveReport {
  std::int64_t nans = 0; ///< How many NaNs a picture format stored as 0.
};

/// Writes the format that the extension names. Only 8- and 16-bit pictures are clipped.
/// The file appears whole or not at all.
SaveReport save(const std::filesystem::path &path, const Array &x, const SaveOptions &options = {});
/// As the coordinates of a `.mtx` file.
void save(const std::filesystem::path &path, const Sparse &matrix);

} // namespace gpgpu
