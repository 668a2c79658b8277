#include "io/numbers.hpp"

#include "io/words.hpp"

#include <array>
#include <cmath>

namespace gpgpu::io {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr float largest_count = 16777216;

bool is_integer(std::string_view word) {
  return word.find_first_not_of(digits, 1) == std::string_view::npos;
}

/// Whether `value` has the very digits of the integer in `word`.
bool has_digits(float value, std::string_view word) {
  return fmt::format("{:.0f}", std::abs(value)) == word.substr(word.find_first_not_of("+-0"));
}

/// With ASCII's minus, space and apostrophe for the typographic ones.
std::string in_ascii(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, char>, 4> signs{
      {{"\u2212", '-'}, {"\u00A0", ' '}, {"\u202F", ' '}, {"\u2019", '\''}}};
  std::string text;
  while (!word.empty()) {
    const auto *const sign = std::find_if(
        signs.begin(), signs.end(), [&](const auto &each) { return word.starts_with(each.first); });
    text += sign != signs.end() ? sign->second : word[0];
    word.remove_prefix(sign != signs.end() ? sign->first.size() : 1);
  }
  return text;
}

/// Takes the marks out of "12,345,678". False if one is not before a group of three.
bool ungroup(std::string &word, char decimal) {
  const std::string marks{decimal == '.' ? ',' : '.', ' ', '\''};
  const std::size_t first = word.find_first_of(marks);
  if (first == std::string::npos) {
    return true;
  }
  const std::size_t start = word.find_first_not_of("+-");
  const std::size_t end = std::min(word.find(decimal), word.size());
  if (first == start || first > start + 3 || word[start] == '0' || end < first ||
      (end - first) % 4 != 0) {
    return false;
  }
  for (std::size_t at = end; at > first; at -= 4) {
    if (word[at - 4] != word[first] || word.find_first_not_of(digits, at - 3) < at) {
      return false;
    }
    word.erase(at - 4, 1);
  }
  return true;
}

} // namespace

std::optional<Parsed> parse_number(std::string_view word) {
  if (const std::optional<float> value = number_in<float>(word)) {
    const bool is_large = std::abs(*value) >= largest_count;
    return Parsed{*value, !is_large || !is_integer(word) || has_digits(*value, word)};
  }
  std::string usual(word);
  std::replace_if(
      usual.begin(), usual.end(), [](char c) { return c == 'd' || c == 'D'; }, 'e');
  const std::optional<long double> wide = number_in<long double>(usual);
  if (!wide) {
    return std::nullopt;
  }
  const auto value = static_cast<float>(*wide);
  return Parsed{value, !std::isinf(value)};
}

std::optional<Parsed> parse_number(std::string_view word, char decimal) {
  constexpr std::size_t longest = 400;
  if (word.size() > longest) {
    return std::nullopt;
  }
  const auto is_plain = [&](char c) {
    return c > '\'' && c != ',' && (c != '.' || decimal == '.') && c < 127;
  };
  if (std::all_of(word.begin(), word.end(), is_plain)) {
    return parse_number(word);
  }
  std::string text = in_ascii(word);
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  if (!ungroup(text, decimal) || (decimal == ',' && text.find('.') != std::string::npos)) {
    return std::nullopt;
  }
  std::replace(text.begin(), text.end(), decimal, '.');
  return parse_number(text);
}

void append_number(std::string &text, float value) {
  if (std::abs(value) <= largest_count || !std::isfinite(value)) {
    fmt::format_to(std::back_inserter(text), "{}",
                   std::isnan(value) ? NAN : value); // Never "-nan".
    return;
  }
  // Without an exponent, the fewest digits would be an integer that float32 does not hold.
  std::array<char, 32> buffer{};
  text.append(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value,
                                           std::chars_format::scientific)
                                 .ptr);
}

} // namespace gpgpu::io
