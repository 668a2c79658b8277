#include "io/file.hpp"

#include "core/fail.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace gpgpu::io {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

} // namespace

std::ifstream open_file(const fs::path &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) {
    fail("cannot be read: {}", file ? "it is a folder" : last_error().message());
  }
  return file;
}

Bytes read_file(const fs::path &path) {
  constexpr std::size_t least_read = 1 << 16;
  std::ifstream file = open_file(path);
  // A pipe has no size, so the reading goes on until the end.
  Bytes bytes;
  const std::size_t chunk =
      least_read + (fs::is_regular_file(path) ? static_cast<std::size_t>(fs::file_size(path)) : 0);
  while (file) {
    const std::size_t old = bytes.size();
    bytes.resize(old + chunk);
    file.read(reinterpret_cast<char *>(&bytes[old]), static_cast<std::streamsize>(chunk));
    bytes.resize(old + static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) {
    fail("cannot be read: {}", last_error().message());
  }
  return bytes;
}

void write_file(const fs::path &path, ByteView bytes) {
  std::error_code absent;
  if (fs::is_other(fs::status(path, absent))) { // A pipe or a device is written to, not replaced.
    if (!(std::ofstream(path, std::ios::binary) << as_text(bytes) << std::flush)) {
      fail("cannot be written: {}", last_error().message());
    }
    return;
  }
  const fs::path target = fs::is_symlink(path, absent) ? fs::weakly_canonical(path, absent) : path;
  const fs::path partial =
      target.parent_path() / fmt::format(".gpgpu-{:08x}.part", std::random_device()());
  std::ofstream file(partial, std::ios::binary);
  if (const fs::file_status old = fs::status(target, absent); fs::is_regular_file(old)) {
    fs::permissions(partial, old.permissions(), absent);
  }
  file.write(as_text(bytes).data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  std::error_code error = file ? std::error_code() : last_error();
  if (file) {
    fs::rename(partial, target, error);
  }
  if (!file || error) {
    fs::remove(partial, absent);
    fail("cannot be written: {}", error.message());
  }
}

} // namespace gpgpu::io
