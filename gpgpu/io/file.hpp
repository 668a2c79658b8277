#pragma once

#include "core/fail.hpp"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string_view>
#include <vector>

namespace gpgpu::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

/// Puts the file's name before any error of `work`.
template <class Work> auto naming(const std::filesystem::path &path, Work work) {
  try {
    return work();
  } catch (const Error &error) {
    fail("{}: {}", path.string(), error.what());
  }
}

std::ifstream open_file(const std::filesystem::path &path);
Bytes read_file(const std::filesystem::path &path);

/// Writes beside `path` and renames, so that a failure leaves whatever was there.
void write_file(const std::filesystem::path &path, ByteView bytes);

} // namespace gpgpu::io
