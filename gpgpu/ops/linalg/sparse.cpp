#include "ops/linalg/sparse.hpp"

#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/lookup.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>

namespace gpgpu {
namespace {

using Entries = std::vector<Sparse::Entry>;

constexpr Count longest_chunk = 8;

Entries merged(Entries entries) {
  const auto place = [](const Sparse::Entry &entry) { return std::pair(entry.row, entry.column); };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const auto &a, const auto &b) { return place(a) < place(b); });
  Entries unique;
  for (const Sparse::Entry &entry : entries) {
    if (!unique.empty() && place(unique.back()) == place(entry)) {
      unique.back().value += entry.value;
    } else {
      unique.push_back(entry);
    }
  }
  return unique;
}

/// Adds the stage that sums `terms` in chunks, and gives the chunks as the terms of the next stage.
Entries add_stage(ops::SparseValue &matrix, const Entries &terms) {
  std::vector<Count> lengths(matrix.rows);
  for (const Sparse::Entry &term : terms) {
    ++lengths[term.row];
  }
  const Count chunk =
      std::clamp<Count>(*std::max_element(lengths.begin(), lengths.end()), 1, longest_chunk);
  Entries chunks;
  std::vector<Count> firsts;
  for (Count row = 0; row < matrix.rows; ++row) {
    firsts.push_back(std::ssize(chunks));
    for (Count taken = 0; taken < std::max<Count>(lengths[row], 1); taken += chunk) {
      chunks.push_back({row, std::ssize(chunks), 1});
    }
  }
  const Shape shape{chunk, chunks.size()};
  ops::expect_exact_indices("Sparse", shape[1]);
  std::vector<float> sources(shape.size(), -1);
  std::vector<float> weights(shape.size());
  std::vector<Count> placed(matrix.rows);
  for (const Sparse::Entry &term : terms) {
    const Count n = placed[term.row]++;
    const Count at = n % chunk * shape[1] + firsts[term.row] + n / chunk;
    sources[at] = static_cast<float>(term.column);
    weights[at] = term.value;
  }
  matrix.stages.push_back({matrix.gpu.array(shape, sources), matrix.gpu.array(shape, weights)});
  return chunks;
}

/// `x` has a row for each source.
Array through(const ops::SparseValue::Stage &stage, const Array &x, Count width) {
  if (width == 1) {
    return sum(ops::looked_up(x, stage.sources) * stage.weights, 0);
  }
  const Count chunks = stage.sources.shape()[1];
  Array total = ops::filled(x, {chunks, width}, 0);
  for (Count term = 0; term < stage.sources.shape()[0]; ++term) {
    const auto column = [&](const Array &table) {
      return reshape(slice(table, {term}), {chunks, 1});
    };
    total += ops::rows_at(x, column(stage.sources)) * column(stage.weights);
  }
  return total;
}

} // namespace

Sparse::Sparse(const Context &gpu, std::int64_t rows, std::int64_t columns, Entries entries) {
  if (rows < 1 || columns < 1) {
    fail("Sparse: expected some rows and columns, got {} x {}", rows, columns);
  }
  ops::expect_exact_indices("Sparse", std::max(rows, columns));
  for (const Entry &entry : entries) {
    if (entry.row < 0 || entry.row >= rows || entry.column < 0 || entry.column >= columns) {
      fail("Sparse: entry ({}, {}) is outside {} x {}", entry.row, entry.column, rows, columns);
    }
  }
  ops::SparseValue matrix{gpu, rows, columns, merged(std::move(entries))};
  for (Entries chunks = add_stage(matrix, matrix.entries); std::ssize(chunks) > rows;) {
    chunks = add_stage(matrix, chunks);
  }
  value_ = std::make_shared<ops::SparseValue>(std::move(matrix));
}

Sparse Sparse::from_csr(const Context &gpu, std::int64_t columns, std::span<const int> row_starts,
                        std::span<const int> column_indices, std::span<const float> values) {
  if (row_starts.empty() || row_starts.front() != 0 ||
      !std::is_sorted(row_starts.begin(), row_starts.end()) ||
      row_starts.back() != std::ssize(values) || column_indices.size() != values.size()) {
    fail("from_csr: expected row starts that rise from 0 to the number of values, {}, and as many "
         "column indices",
         values.size());
  }
  Entries entries;
  for (std::size_t row = 0; row + 1 < row_starts.size(); ++row) {
    for (int at = row_starts[row]; at < row_starts[row + 1]; ++at) {
      entries.push_back({static_cast<Count>(row), column_indices[at], values[at]});
    }
  }
  return {gpu, std::ssize(row_starts) - 1, columns, std::move(entries)};
}

std::int64_t Sparse::rows() const { return value_->rows; }

std::int64_t Sparse::columns() const { return value_->columns; }

Array Sparse::diagonal() const {
  std::vector<float> values(std::min(rows(), columns()));
  for (const Entry &entry : value_->entries) {
    if (entry.row == entry.column) {
      values[entry.row] = entry.value;
    }
  }
  return value_->gpu.array({values.size()}, values);
}

Array Sparse::to_dense() const {
  constexpr Count most_elements = Count{1} << 28;
  if (rows() * columns() > most_elements) {
    fail("this needs a sparse matrix of {} x {} as a dense one, which may have at most {} elements",
         rows(), columns(), most_elements);
  }
  return ops::dense(value_->gpu, {rows(), columns()}, value_->entries);
}

Array ops::dense(const Context &gpu, const Shape &shape, const Entries &entries) {
  std::vector<float> values(shape.size());
  for (const Sparse::Entry &entry : entries) {
    values[entry.row * shape[1] + entry.column] += entry.value;
  }
  return gpu.array(shape, values);
}

Sparse transpose(const Sparse &a) {
  Entries entries = a.value().entries;
  for (Sparse::Entry &entry : entries) {
    std::swap(entry.row, entry.column);
  }
  return {a.value().gpu, a.columns(), a.rows(), std::move(entries)};
}

Sparse operator*(float factor, const Sparse &a) {
  Entries entries = a.value().entries;
  for (Sparse::Entry &entry : entries) {
    entry.value *= factor;
  }
  return {a.value().gpu, a.rows(), a.columns(), std::move(entries)};
}

Array matmul(const Sparse &a, const Array &b) {
  ops::leader("matmul", std::array<Operand, 2>{a.value().stages[0].sources, b});
  const int axes = b.shape().axes();
  if (axes < 1 || axes > 2 || b.shape()[0] != a.columns()) {
    fail("matmul: expected a vector or matrix that fits the sparse one, got shapes ({}, {}) and {}",
         a.rows(), a.columns(), b.shape());
  }
  Array product = b;
  for (const ops::SparseValue::Stage &stage : a.value().stages) {
    product = through(stage, product, axes == 2 ? b.shape()[1] : 1);
  }
  return ops::derived_from(b, ops::plain(product, ops::with_length(b.shape(), 0, a.rows())));
}

Array matmul(const Array &a, const Sparse &b) {
  if (a.shape().axes() < 1 || a.shape().axes() > 2 || a.shape()[-1] != b.rows()) {
    fail("matmul: expected a vector or matrix that fits the sparse one, got shapes {} and ({}, {})",
         a.shape(), b.rows(), b.columns());
  }
  return transpose(matmul(transpose(b), transpose(a)));
}

} // namespace gpgpu
