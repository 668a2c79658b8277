#include "io/records.hpp"

#include "io/numbers.hpp"
#include "io/words.hpp"

#include <array>

namespace gpgpu::io {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

class Scanner {
public:
  Scanner(std::string_view text, char delimiter) : rest_(text), delimiter_(delimiter) {}

  [[nodiscard]] bool is_done() const { return rest_.empty(); }

  void skip_line() {
    skip_to_line_end();
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++line_;
  }

  Record record() {
    skip_blanks();
    const Scanner start = *this;
    if (!rest_.starts_with('#') && !rest_.starts_with('%') && !rest_.starts_with("//")) {
      return read(false);
    }
    Record comment = read(true);
    if (!start.is_data_after_all(comment)) {
      return comment;
    }
    *this = start;
    return read(false);
  }

private:
  /// A spreadsheet's error value, or a label such as #ff0000 before numbers, only looks like a
  /// comment.
  [[nodiscard]] bool is_data_after_all(const Record &comment) const {
    const std::string_view first = comment.cells[0];
    if (!rest_.starts_with('#') || rest_.starts_with("# ") || is_number(first)) {
      return false;
    }
    const bool is_error =
        first == "N/A" || first == "NV" ||
        ((first.ends_with('!') || first.ends_with('?')) &&
         std::none_of(first.begin(), first.end(), [](char c) { return c >= 'a' || c == ' '; }));
    return is_error || (delimiter_ != ' ' && first.find_first_of(" :=") == std::string_view::npos &&
                        std::any_of(comment.cells.begin(), comment.cells.end(), is_number));
  }

  Record read(bool is_comment) {
    Record record{.line = line_, .is_comment = is_comment};
    if (record.is_comment) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of("#%/"), rest_.size()));
    }
    bool has_quotes = false;
    do {
      skip_blanks();
      const bool is_quoted = rest_.starts_with('"') && !record.is_comment;
      has_quotes = has_quotes || is_quoted;
      record.cells.push_back(is_quoted ? quoted() : plain());
      record.used = record.cells.back().empty() ? record.used : record.cells.size();
    } while (has_another_cell());
    // In a single column, "" is how an empty cell differs from an empty row.
    record.used = has_quotes && record.cells.size() == 1 ? 1 : record.used;
    skip_line();
    return record;
  }

  [[nodiscard]] bool is_blank(char c) const {
    return c == ' ' || (c == '\t' && delimiter_ != '\t') || c == '\x1A';
  }
  [[nodiscard]] bool is_delimiter(char c) const {
    return delimiter_ == ' ' ? is_blank(c) : c == delimiter_;
  }

  void skip_blanks() {
    while (!rest_.empty() && is_blank(rest_[0])) {
      rest_.remove_prefix(1);
    }
  }

  void skip_to_line_end() {
    rest_ = {std::find_if(rest_.begin(), rest_.end(), is_line_end), rest_.end()};
  }

  bool has_another_cell() {
    skip_blanks();
    if (rest_.empty() || is_line_end(rest_[0]) || rest_.starts_with("# ")) {
      return false;
    }
    rest_.remove_prefix(delimiter_ == ' ' ? 0 : 1);
    return true;
  }

  /// It ends at a delimiter, or at a comment after a number.
  std::string_view plain(std::size_t from = 0) {
    std::size_t end = from;
    std::size_t at = from;
    for (; at < rest_.size() && !is_line_end(rest_[at]) && !is_delimiter(rest_[at]); ++at) {
      if (rest_.substr(at).starts_with("# ") && end < at && end < 40 &&
          number_in<double>(rest_.substr(0, end))) {
        break;
      }
      end = is_blank(rest_[at]) ? end : at + 1;
    }
    return std::exchange(rest_, rest_.substr(at)).substr(0, end);
  }

  /// Anything after the closing quote makes the whole a cell of text.
  std::string_view quoted() {
    std::size_t close = rest_.find('"', 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
      close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) {
      fail("line {}: this quote is never closed", line_);
    }
    line_ += std::count(rest_.begin(), rest_.begin() + close, '\n');
    std::string_view cell = plain(close + 1);
    if (cell.size() == close + 1) {
      cell = cell.substr(1, close - 1);
      cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
      cell = cell.substr(0, cell.find_last_not_of(' ') + 1);
    }
    return cell;
  }

  std::string_view rest_;
  char delimiter_;
  std::int64_t line_ = 1;
};

} // namespace

std::vector<Record> records_of(std::string_view text, char delimiter, std::int64_t skipped_lines,
                               std::size_t most) {
  Scanner scanner(text, delimiter);
  for (; skipped_lines > 0 && !scanner.is_done(); --skipped_lines) {
    scanner.skip_line();
  }
  std::vector<Record> records;
  while (!scanner.is_done() && records.size() < most) {
    Record record = scanner.record();
    const bool is_at_start = records.empty() || records.back().is_comment;
    if (record.used > 0 && (!record.is_comment || is_at_start)) {
      if (record.is_comment) {
        records.clear();
      }
      records.push_back(std::move(record));
    }
  }
  return records;
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 7> words{"", "na", "n/a", "#n/a", "null", "none", "<na>"};
  return cell.size() <= 4 && std::find(words.begin(), words.end(), lower_case(cell)) != words.end();
}

} // namespace gpgpu::io
