#pragma once

#include "core/fail.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

namespace gpgpu::io {

/// Of ASCII letters, whatever the locale.
std::string lower_case(std::string_view text);

/// With a question mark for each control character but tabs and line feeds.
std::string printable(std::string_view text);

/// A file's text as a message may show it: short, in quotes, and without control characters.
std::string shown(std::string_view text);

/// Nothing unless all of `word` is one number.
template <class Number> std::optional<Number> number_in(std::string_view word) {
  word.remove_prefix(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(value)
                                                                  : std::nullopt;
}

/// The words between white space in a text, without its comments. Errors give the line.
class Words {
public:
  /// A word that starts with `comment` hides the rest of its line.
  Words(std::string_view text, char comment)
      : text_(without_byte_order_mark(text)), comment_(comment) {}

  /// Empty at the end.
  std::string_view next();
  [[nodiscard]] std::string_view peek() const { return Words(*this).next(); }
  /// Even if it starts like a comment.
  std::string_view next_as_it_is();
  void skip_line();
  [[nodiscard]] bool is_at_end_of_line() const;
  /// What follows the last word.
  [[nodiscard]] std::string_view rest() const { return text_.substr(end_); }

  /// The next word in lower case, which must be one of `names`.
  std::string choice(const std::vector<std::string_view> &names);

  template <class Number> Number number(std::string_view what, Number least, Number most) {
    const std::optional<Number> value = number_in<Number>(next());
    if (!value || *value < least || *value > most) {
      expected(what);
    }
    return *value;
  }

  /// Throws at the last word.
  [[noreturn]] void expected(std::string_view what) const;

private:
  std::string_view text_;
  char comment_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

} // namespace gpgpu::io
