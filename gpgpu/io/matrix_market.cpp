#include "core/fail.hpp"
#include "io/formats.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <locale>

namespace gpgpu::io {
namespace {

/// Words between white space, without the comments.
class Words {
public:
  explicit Words(std::string_view text) : text_(text) {}

  std::string_view next() {
    constexpr std::string_view space = " \t\r\n";
    for (;;) {
      start_ = std::min(text_.find_first_not_of(space, end_), text_.size());
      const bool is_comment = start_ > 0 && text_.substr(start_).starts_with('%');
      end_ = std::min(text_.find_first_of(is_comment ? "\r\n" : space, start_), text_.size());
      if (!is_comment) {
        return text_.substr(start_, end_ - start_);
      }
    }
  }

  std::string choice(const std::vector<std::string_view> &names) {
    std::string word(next());
    std::transform(word.begin(), word.end(), word.begin(),
                   [](char c) { return std::tolower(c, std::locale::classic()); });
    if (std::find(names.begin(), names.end(), word) == names.end()) {
      expected(fmt::format("{}", fmt::join(names, " or ")));
    }
    return word;
  }

  template <class Number> Number number(std::string_view what, Number least, Number most) {
    std::string_view word = next();
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size() || value < least || value > most) {
      expected(what);
    }
    return value;
  }

  [[noreturn]] void expected(std::string_view what) const {
    fail("line {}: expected {}, got {}",
         std::count(text_.begin(), text_.begin() + start_, '\n') + 1, what,
         start_ == end_ ? "the end of the file"
                        : fmt::format("'{:.40}'", text_.substr(start_, end_ - start_)));
  }

private:
  std::string_view text_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
};

float value_in(Words &words, const std::string &field, const LoadOptions &options) {
  if (field == "pattern") {
    return 1;
  }
  const double most = options.round ? HUGE_VAL : std::numeric_limits<float>::max();
  const double value = words.number("a number within the range of float32", -most, most);
  if (field == "integer" && !options.round && static_cast<float>(value) != value) {
    words.expected("an integer that float32 holds, or --round");
  }
  return static_cast<float>(value);
}

} // namespace

Entries decode_matrix_market(ByteView file, const LoadOptions &options) {
  Words words(as_text(file));
  words.choice({"%%matrixmarket"});
  words.choice({"matrix"});
  const bool is_sparse = words.choice({"coordinate", "array"}) == "coordinate";
  const std::string field = words.choice({"real", "double", "integer", "pattern"});
  const std::string symmetry = words.choice({"general", "symmetric", "skew-symmetric"});
  const auto whole = [&](std::string_view what, std::int64_t most) {
    return words.number<std::int64_t>(what, 1, most);
  };
  Entries matrix{.is_sparse = is_sparse,
                 .rows = whole("the number of rows", Shape::max_size),
                 .columns = whole("the number of columns", Shape::max_size)};
  if (symmetry != "general" && matrix.rows != matrix.columns) {
    words.expected("as many columns as rows");
  }
  const auto add = [&](std::int64_t row, std::int64_t column) {
    const float value = value_in(words, field, options);
    matrix.entries.push_back({row, column, value});
    if (symmetry != "general" && row != column) {
      matrix.entries.push_back({column, row, symmetry == "symmetric" ? value : -value});
    }
  };
  for (auto left =
           is_sparse ? words.number<std::int64_t>("the number of entries", 0, Shape::max_size) : 0;
       left > 0; --left) {
    const std::int64_t row = whole("a row of the matrix", matrix.rows);
    add(row - 1, whole("a column of the matrix", matrix.columns) - 1);
  }
  if (!is_sparse && field == "pattern") {
    fail("a pattern needs coordinates");
  }
  for (std::int64_t column = 0; !is_sparse && column < matrix.columns; ++column) {
    for (std::int64_t row = symmetry == "general" ? 0 : column + (symmetry == "symmetric" ? 0 : 1);
         row < matrix.rows; ++row) {
      add(row, column);
    }
  }
  if (!words.next().empty()) {
    words.expected("no more entries");
  }
  return matrix;
}

} // namespace gpgpu::io
