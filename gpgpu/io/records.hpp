#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

/// Cuts a text table into cells.
namespace gpgpu::io {

struct Record {
  std::int64_t line = 0;
  /// Without their quotes and the spaces around them.
  std::vector<std::string_view> cells{};
  /// The cells up to the last that is not empty. It is at least 1.
  std::size_t used = 0;
  /// Only the one just before the first record is kept, since it may name the columns.
  bool is_comment = false;
};

/// Without empty rows. A `delimiter` of ' ' stands for any run of spaces and tabs.
std::vector<Record> records_of(std::string_view text, char delimiter, std::int64_t skipped_lines,
                               std::size_t most = std::numeric_limits<std::size_t>::max());

/// Empty, or a word for a value that is not there.
bool is_missing(std::string_view cell);

} // namespace gpgpu::io
