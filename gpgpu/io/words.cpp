#include "io/words.hpp"

#include <fmt/ranges.h>

namespace gpgpu::io {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

} // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(),
                 [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; });
  return lower;
}

std::string printable(std::string_view text) {
  std::string safe(text);
  std::replace_if(
      safe.begin(), safe.end(),
      [](unsigned char c) { return (c < ' ' && c != '\t' && c != '\n') || c == 127; }, '?');
  return safe;
}

std::string shown(std::string_view text) {
  constexpr std::size_t longest = 40;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string_view Words::next_as_it_is() {
  const auto *const start = std::find_if_not(text_.begin() + end_, text_.end(), is_space);
  start_ = start - text_.begin();
  end_ = std::find_if(start, text_.end(), is_space) - text_.begin();
  return text_.substr(start_, end_ - start_);
}

std::string_view Words::next() {
  for (;; skip_line()) {
    if (const std::string_view word = next_as_it_is(); !word.starts_with(comment_)) {
      return word;
    }
  }
}

void Words::skip_line() { end_ = std::min(text_.find_first_of("\r\n", end_), text_.size()); }

bool Words::is_at_end_of_line() const {
  const std::size_t next = text_.find_first_not_of(" \t", end_);
  return next == std::string_view::npos || is_space(text_[next]) || text_[next] == comment_;
}

std::string Words::choice(const std::vector<std::string_view> &names) {
  std::string word = lower_case(next_as_it_is());
  if (std::find(names.begin(), names.end(), word) == names.end()) {
    expected(fmt::format("{}", fmt::join(names, " or ")));
  }
  return word;
}

void Words::expected(std::string_view what) const {
  fail("line {}: expected {}, got {}", std::count(text_.begin(), text_.begin() + start_, '\n') + 1,
       what, start_ == end_ ? "the end of the file" : shown(text_.substr(start_, end_ - start_)));
}

} // namespace gpgpu::io
