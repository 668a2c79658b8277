#pragma once

#include "io/file.hpp"

#include <random>

namespace test {

namespace fs = std::filesystem;

/// A folder of its own for one test.
class Folder {
public:
  Folder() { fs::create_directory(path_); }
  Folder(const Folder &) = delete;
  Folder &operator=(const Folder &) = delete;
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path operator/(std::string_view name) const { return path_ / name; }
  [[nodiscard]] std::string text_of(std::string_view name) const {
    return std::string(gpgpu::io::as_text(gpgpu::io::read_file(path_ / name)));
  }
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  fs::path write(std::string_view name, std::string_view text) const {
    gpgpu::io::write_file(path_ / name, gpgpu::io::Bytes(text.begin(), text.end()));
    return path_ / name;
  }

private:
  fs::path path_ =
      fs::temp_directory_path() / ("gpgpu test é " + std::to_string(std::random_device()()));
};

} // namespace test
