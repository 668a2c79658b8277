#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Numbers as text files have them, whatever the locale.
namespace gpgpu::io {

struct Parsed {
  float value = 0;
  /// False for an integer that float32 cannot hold, and for a value beyond its range.
  bool is_held = true;
};

/// With a decimal point, and an exponent after E or Fortran's D.
std::optional<Parsed> parse_number(std::string_view word);

/// The same with `decimal` for the point, and perhaps with thousands grouped by the other mark, a
/// space or an apostrophe.
std::optional<Parsed> parse_number(std::string_view word, char decimal);

/// With either decimal mark.
inline bool is_number(std::string_view cell) {
  return parse_number(cell, '.') || parse_number(cell, ',');
}

/// The fewest digits that read back as the same float32.
void append_number(std::string &text, float value);

} // namespace gpgpu::io
