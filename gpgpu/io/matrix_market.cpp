#include "core/fail.hpp"
#include "io/formats.hpp"

#include <cmath>

namespace gpgpu::io {
namespace {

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
  Words words(as_text(file), '%');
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
