#include "io/formats.hpp"
#include "io/numbers.hpp"

namespace gpgpu::io {
namespace {

class Reader {
public:
  Reader(std::string_view text, const LoadOptions &options) : words_(text, '%'), options_(options) {
    words_.choice({"%%matrixmarket", "%matrixmarket"});
    matrix_.is_vector = words_.choice({"matrix", "vector"}) == "vector";
    matrix_.is_sparse = words_.choice({"coordinate", "array"}) == "coordinate";
    field_ = matrix_.is_sparse ? words_.choice({"real", "double", "integer", "complex", "pattern"})
                               : words_.choice({"real", "double", "integer", "complex"});
    matrix_.is_complex = field_ == "complex";
    symmetry_ = words_.choice({"general", "symmetric", "skew-symmetric", "hermitian"});
    matrix_.rows = whole("the number of rows", Shape::max_size);
    matrix_.columns = matrix_.is_vector ? 1 : whole("the number of columns", Shape::max_size);
    if (symmetry_ != "general" && matrix_.rows != matrix_.columns) {
      words_.expected("as many columns as rows");
    }
  }

  Entries read() {
    if (matrix_.is_sparse) {
      read_coordinates();
    } else {
      read_columns();
    }
    if (!words_.next().empty()) {
      words_.expected("no more entries");
    }
    return std::move(matrix_);
  }

private:
  std::int64_t whole(std::string_view what, std::int64_t most) {
    return words_.number<std::int64_t>(what, 1, most);
  }

  void expect_end_of_line() {
    if (!words_.is_at_end_of_line()) {
      words_.next();
      words_.expected("the end of the line");
    }
  }

  float value() {
    const std::optional<Parsed> number = parse_number(words_.next());
    if (!number) {
      words_.expected("a number");
    }
    if (!number->is_held && !options_.round) {
      words_.expected("a number that float32 holds, or --round");
    }
    return number->value;
  }

  void add(std::int64_t row, std::int64_t column) {
    const auto add_part = [&](std::vector<Sparse::Entry> &entries, float number, bool is_odd) {
      entries.push_back({row, column, number});
      if (symmetry_ != "general" && row != column) {
        entries.push_back({column, row, is_odd ? -number : number});
      }
    };
    add_part(matrix_.entries, field_ == "pattern" ? 1 : value(), symmetry_ == "skew-symmetric");
    if (matrix_.is_complex) {
      add_part(matrix_.imaginary, value(), symmetry_ != "symmetric");
    }
  }

  void read_coordinates() {
    const auto count = words_.number<std::int64_t>("the number of entries", 0, Shape::max_size);
    expect_end_of_line();
    for (std::int64_t entry = 0; entry < count; ++entry) {
      const std::int64_t row = whole("a row of the matrix", matrix_.rows);
      add(row - 1, matrix_.is_vector ? 0 : whole("a column of the matrix", matrix_.columns) - 1);
      expect_end_of_line();
    }
    const bool stays_sparse = !matrix_.is_complex && !matrix_.is_vector;
    const std::int64_t stored =
        stays_sparse ? std::max(matrix_.rows, matrix_.columns) : matrix_.rows * matrix_.columns;
    if (const std::int64_t most = 1'000'000 + 1000 * count; stored > most) {
      fail("{} entries are too few for a size of {} x {}", count, matrix_.rows, matrix_.columns);
    }
  }

  void read_columns() {
    expect_end_of_line();
    for (std::int64_t column = 0; column < matrix_.columns; ++column) {
      const std::int64_t first =
          symmetry_ == "general" ? 0 : column + (symmetry_ == "skew-symmetric" ? 1 : 0);
      for (std::int64_t row = first; row < matrix_.rows; ++row) {
        add(row, column);
      }
    }
  }

  Words words_;
  const LoadOptions &options_;
  Entries matrix_;
  std::string field_;
  std::string symmetry_;
};

} // namespace

Entries decode_matrix_market(ByteView file, const LoadOptions &options) {
  return Reader(as_text(file), options).read();
}

Bytes encode_matrix_market(const Numbers &numbers) {
  if (numbers.shape.axes() > 2 || numbers.values.empty()) {
    fail("a Matrix Market file holds some numbers on up to 2 axes; got shape {}", numbers.shape);
  }
  const std::int64_t columns = numbers.shape.axes() == 2 ? numbers.shape[1] : 1;
  const std::int64_t rows = numbers.shape.size() / columns;
  const std::int64_t parts = numbers.is_complex ? 2 : 1;
  std::string text = fmt::format("%%MatrixMarket matrix array {} general\n{} {}\n",
                                 numbers.is_complex ? "complex" : "real", rows, columns);
  for (std::int64_t at = 0; at < rows * columns; ++at) {
    for (std::int64_t part = 0; part < parts; ++part) {
      append_number(text, numbers.values[(at % rows * columns + at / rows) * parts + part]);
      text += part + 1 < parts ? ' ' : '\n';
    }
  }
  return {text.begin(), text.end()};
}

Bytes encode_coordinates(std::int64_t rows, std::int64_t columns,
                         std::span<const Sparse::Entry> entries) {
  std::string text = fmt::format("%%MatrixMarket matrix coordinate real general\n{} {} {}\n", rows,
                                 columns, entries.size());
  for (const Sparse::Entry &entry : entries) {
    fmt::format_to(std::back_inserter(text), "{} {} ", entry.row + 1, entry.column + 1);
    append_number(text, entry.value);
    text += '\n';
  }
  return {text.begin(), text.end()};
}

} // namespace gpgpu::io
