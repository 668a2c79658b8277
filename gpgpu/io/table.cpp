#include "io/formats.hpp"
#include "io/numbers.hpp"
#include "io/records.hpp"

#include <cmath>
#include <set>

// CSV and other text tables. docs/formats.md gives the rules.
namespace gpgpu::io {
namespace {

using Records = std::span<const Record>;

/// So many records show a table's form.
constexpr std::size_t sample_size = 200;

bool is_text(std::string_view cell) { return !is_missing(cell) && !is_number(cell); }

/// As "<0.1" and "5%" do.
bool starts_like_a_number(std::string_view cell) {
  const std::size_t digit = cell.find_first_not_of("<>=~$+-(. ");
  return digit != std::string_view::npos && cell[digit] >= '0' && cell[digit] <= '9';
}

/// How well a delimiter parts a text.
struct Fit {
  std::int64_t numbers = 0;
  std::int64_t texts = 0; ///< Beside numbers.
  std::set<std::size_t> widths;
};

Fit fit_of(Records records, char delimiter) {
  Fit fit;
  for (const Record &record : records) {
    const auto cells = std::span(record.cells).first(record.is_comment ? 0 : record.used);
    const auto numbers = std::count_if(cells.begin(), cells.end(), is_number);
    const auto texts = std::count_if(cells.begin(), cells.end(), is_text);
    // Spaces also part the words of a title, and a number among those counts for nothing.
    fit.numbers += delimiter == ' ' && texts > numbers ? 0 : numbers;
    fit.texts += numbers > 0 ? texts : 0;
    if (numbers > 0 || std::any_of(cells.begin(), cells.end(), starts_like_a_number)) {
      fit.widths.insert(record.cells.size());
    }
  }
  return fit;
}

/// A tab, semicolon or bar that parts all rows alike; or else whichever gives the most numbers, and
/// then the least text.
char delimiter_of(std::string_view text, std::int64_t skipped_lines) {
  char best = ',';
  Fit best_fit;
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    Fit fit;
    try {
      fit = fit_of(records_of(text, delimiter, skipped_lines, sample_size), delimiter);
    } catch (const Error &) {
      continue;
    }
    if (delimiter != ',' && delimiter != ' ' && fit.widths.size() == 1 && *fit.widths.begin() > 1) {
      return delimiter;
    }
    if (std::pair(fit.numbers, -fit.texts) > std::pair(best_fit.numbers, -best_fit.texts)) {
      best = delimiter;
      best_fit = fit;
    }
  }
  return best;
}

/// Whether each column holds mostly text, judged by the later records.
std::vector<bool> text_columns(Records records) {
  std::vector<int> votes;
  for (const Record &record : records.last(std::min(records.size(), sample_size))) {
    if (record.is_comment || std::none_of(record.cells.begin(), record.cells.end(), is_number)) {
      continue;
    }
    votes.resize(std::max(votes.size(), record.used));
    for (std::size_t column = 0; column < record.used; ++column) {
      votes[column] +=
          is_missing(record.cells[column]) ? 0 : (is_number(record.cells[column]) ? -1 : 1);
    }
  }
  std::vector<bool> is_mostly_text(votes.size());
  std::transform(votes.begin(), votes.end(), is_mostly_text.begin(),
                 [](int vote) { return vote > 0; });
  return is_mostly_text;
}

/// Whether the cells after the first count up from a number within `starts`.
bool counts_up(const Record &record, Range starts) {
  const Count first = record.used > 2 ? number_in<int>(record.cells[1]).value_or(-1) : -1;
  bool counts = starts.contains({first, first + 1});
  for (std::size_t column = 1; counts && column < record.used; ++column) {
    counts = record.cells[column] == std::to_string(first + column - 1);
  }
  return counts;
}

/// Throws at a record that may be a header as well as a row.
bool is_first_row(const Record &record, const std::vector<bool> &texts, bool follows_names,
                  char delimiter) {
  const auto numbers = std::count_if(record.cells.begin(), record.cells.end(), is_number);
  std::int64_t misplaced = 0;
  for (std::size_t column = 0; column < record.used; ++column) {
    misplaced +=
        (column >= texts.size() || !texts[column]) && is_text(record.cells[column]) ? 1 : 0;
  }
  // pandas writes ",0,1,2" above a table without names.
  if (record.is_comment || (record.cells[0].empty() && counts_up(record, {0, 1}))) {
    return false;
  }
  if (follows_names && record.cells.size() >= texts.size() &&
      std::any_of(record.cells.begin(), record.cells.end(), starts_like_a_number)) {
    return true;
  }
  if (numbers == 0) {
    return misplaced == 0 && record.cells.size() >= texts.size();
  }
  const bool is_title = is_text(record.cells[0]) &&
                        (record.used != texts.size() || (delimiter == ' ' && misplaced > numbers));
  const bool has_years = !is_number(record.cells[0]) && counts_up(record, {1500, 2500});
  if (has_years || (misplaced > 0 && !is_title)) {
    fail("line {0} has both numbers and text, so it may be a header or a faulty row; --skip-lines "
         "{0} passes over it",
         record.line);
  }
  return misplaced == 0;
}

/// The titles, headers and comments above the rows.
struct Preamble {
  std::size_t size = 0;
  /// The first that has a cell for each column, as units may follow it; or else the last.
  const Record *header = nullptr;
};

Preamble preamble_of(Records records, char delimiter) {
  const std::vector<bool> texts = text_columns(records);
  Preamble preamble;
  bool has_names = false;
  for (const Record &record : records) {
    if (is_first_row(record, texts, has_names, delimiter)) {
      break;
    }
    const bool is_full = !record.is_comment && record.used == texts.size();
    const bool may_be_units = has_names && is_full && texts.size() > 2 && delimiter != ' ';
    preamble = {preamble.size + 1, may_be_units ? preamble.header : &record};
    has_names = is_full;
  }
  return preamble;
}

/// The rows of a table, with the names above them.
class Table {
public:
  Table(Records records, char delimiter, const LoadOptions &options)
      : delimiter_(delimiter), options_(options) {
    const Preamble preamble = preamble_of(records, delimiter);
    rows_ = records.subspan(preamble.size);
    if (rows_.empty()) {
      fail("expected a picture, a .npy or Matrix Market file, or a table with some numbers");
    }
    header_ = preamble.header;
    for (const Record &row : rows_) {
      if (row.used > rows_[0].cells.size()) {
        ragged(row);
      }
      width_ = std::max(width_, row.used);
    }
    check_header();
    for (const Record &row : rows_) {
      if (row.cells.size() < width_) {
        ragged(row);
      }
    }
  }

  [[nodiscard]] Numbers numbers() const {
    std::vector<std::size_t> columns(options_.columns.empty() ? width_ : options_.columns.size());
    for (std::size_t at = 0; at < columns.size(); ++at) {
      columns[at] = options_.columns.empty() ? at : column_named(options_.columns[at]);
    }
    const char decimal = options_.decimal != 0 ? options_.decimal : decimal_of(columns);
    Numbers numbers{columns.size() == 1 ? Shape{rows_.size()} : Shape{rows_.size(), columns.size()},
                    {}};
    for (const Record &row : rows_) {
      for (const std::size_t column : columns) {
        numbers.values.push_back(value_at(row, column, decimal));
      }
    }
    return numbers;
  }

private:
  [[noreturn]] void ragged(const Record &row) const {
    const std::size_t expected = rows_[0].cells.size();
    fail("line {}: expected {} cells as on line {}, got {}{}", row.line, expected, rows_[0].line,
         row.cells.size(),
         delimiter_ == ',' && std::max(expected, row.cells.size()) == 2 && is_number(row.cells[0])
             ? one_column_hint
             : "");
  }

  /// Names that do not fit the rows are a title, or show that the rows were cut wrongly.
  void check_header() {
    const bool may_be_one_column =
        delimiter_ == ',' && width_ == 2 && options_.delimiter == 0 &&
        std::all_of(rows_.begin(), rows_.end(), [](const Record &row) {
          return row.used == 2 && row.cells[0].find('.') == std::string_view::npos &&
                 is_number(row.cells[0]) && number_in<unsigned long long>(row.cells[1]);
        });
    const auto has_leading_zero = [](const Record &row) {
      return row.cells[1].size() > 1 && row.cells[1][0] == '0';
    };
    const bool has_names = header_ != nullptr && !header_->is_comment;
    if (may_be_one_column &&
        (has_names ? header_->cells.size() == 1
                   : std::any_of(rows_.begin(), rows_.end(), has_leading_zero))) {
      fail("line {} may be two numbers or one; for two, give --delimiter ','{}", rows_[0].line,
           one_column_hint);
    }
    if (header_ == nullptr) {
      return;
    }
    if (header_->cells.size() >= width_ && header_->used <= rows_[0].cells.size()) {
      width_ = has_names ? std::max(width_, header_->used) : width_;
    } else if (has_names && header_->cells.size() > 1 && delimiter_ != ' ') {
      fail("line {} names {} columns, and line {} has {}; if it is a title, --skip-lines {} passes "
           "over it",
           header_->line, header_->used, rows_[0].line, width_, header_->line);
    } else {
      header_ = nullptr;
    }
  }

  [[nodiscard]] std::size_t column_named(const std::string &name) const {
    const auto names = header_ != nullptr ? std::span(header_->cells).first(width_)
                                          : std::span<const std::string_view>();
    if (const auto count = std::count(names.begin(), names.end(), name); count > 1) {
      fail("{} columns are named {}; pick one by its number", count, shown(name));
    } else if (count == 1) {
      return std::find(names.begin(), names.end(), name) - names.begin();
    }
    if (const std::size_t number = number_in<std::size_t>(name).value_or(0);
        number >= 1 && number <= width_) {
      return number - 1;
    }
    std::string known;
    for (const std::string_view each : names.first(std::min<std::size_t>(names.size(), 30))) {
      known.append(", ").append(shown(each));
    }
    fail("there is no column {}; they are 1 to {}{}", shown(name), width_, known);
  }

  /// The mark that the first cell with only one reading has.
  [[nodiscard]] char decimal_of(const std::vector<std::size_t> &columns) const {
    std::string doubt;
    for (const Record &row : rows_) {
      for (const std::size_t column : columns) {
        const std::string_view cell = row.cells[column];
        const std::optional<Parsed> with_point = parse_number(cell, '.');
        const std::optional<Parsed> with_comma = parse_number(cell, ',');
        if (with_point.has_value() != with_comma.has_value()) {
          return with_point ? '.' : ',';
        }
        // Only where semicolons part the cells is a point likely to group thousands.
        if (doubt.empty() && with_point &&
            cell.find_first_of(delimiter_ == ';' ? ",." : ",") != std::string_view::npos) {
          doubt =
              fmt::format("{}: {} may have decimals or thousands", place(row, column), shown(cell));
        }
      }
    }
    if (!doubt.empty()) {
      fail("{}; give the decimal mark with --decimal", doubt);
    }
    return '.';
  }

  [[nodiscard]] std::string place(const Record &row, std::size_t column) const {
    const bool has_name = header_ != nullptr && !header_->cells[column].empty();
    const std::string number = fmt::format("line {}, column {}", row.line, column + 1);
    return has_name ? fmt::format("{} {}", number, shown(header_->cells[column])) : number;
  }

  [[nodiscard]] float value_at(const Record &row, std::size_t column, char decimal) const {
    const std::string_view cell = row.cells[column];
    const std::optional<Parsed> number = parse_number(cell, decimal);
    if (!number && is_missing(cell)) {
      return NAN;
    }
    if (!number) {
      fail("{}: expected a number{}, got {}{}", place(row, column),
           is_number(cell) ? fmt::format(" with the decimal mark '{}'", decimal) : "", shown(cell),
           is_number(cell) ? "" : "; --columns picks the columns to read");
    }
    if (!number->is_held && !options_.round) {
      fail("{}: float32 cannot hold {}; --round accepts the nearest that it can",
           place(row, column), shown(cell));
    }
    return number->value;
  }

  static constexpr const char *one_column_hint =
      "; for one column with decimal commas, give --decimal ','";

  char delimiter_;
  const LoadOptions &options_;
  Records rows_;
  const Record *header_ = nullptr;
  std::size_t width_ = 0;
};

Bytes encode_with(const Numbers &numbers, char delimiter) {
  if (numbers.is_complex || numbers.shape.axes() > 2 || numbers.values.empty()) {
    fail("a table holds some real numbers on up to 2 axes, and this is {} of shape {}; .npy holds "
         "any array",
         numbers.is_complex ? "complex," : "an array", numbers.shape);
  }
  const std::int64_t columns = numbers.shape.axes() == 2 ? numbers.shape[1] : 1;
  std::string text;
  std::int64_t written = 0;
  for (const float value : numbers.values) {
    append_number(text, value);
    text += ++written % columns == 0 ? '\n' : delimiter;
  }
  return {text.begin(), text.end()};
}

} // namespace

Numbers decode_table(ByteView file, const LoadOptions &options) {
  const std::string_view text = without_byte_order_mark(as_text(file));
  // Excel reads and writes a first line that names the delimiter.
  const bool is_named = text.starts_with("sep=") && text.size() > 4;
  const std::int64_t skipped = std::max<std::int64_t>(options.skip_lines, is_named ? 1 : 0);
  char delimiter = options.delimiter != 0 ? options.delimiter
                                          : (is_named ? text[4] : delimiter_of(text, skipped));
  std::vector<Record> records = records_of(text, delimiter, skipped);
  if (delimiter == ',' && options.decimal == ',' && options.delimiter == 0 &&
      text.find('"') == std::string_view::npos) {
    delimiter = ';';
    records = records_of(text, delimiter, skipped);
  }
  return Table(records, delimiter, options).numbers();
}

Bytes encode_csv(const Numbers &numbers) { return encode_with(numbers, ','); }

Bytes encode_tsv(const Numbers &numbers) { return encode_with(numbers, '\t'); }

} // namespace gpgpu::io
