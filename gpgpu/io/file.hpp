#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace gpgpu::io {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

Bytes read_file(const std::filesystem::path &path);

/// Writes beside `path` and renames, so that a failure leaves whatever was there.
void write_file(const std::filesystem::path &path, ByteView bytes);

} // namespace gpgpu::io
