#pragma once

#include <gpgpu/context.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace gpgpu {

namespace ops {
struct SparseValue;
}

/// A real matrix of which only some entries are stored, with up to 2^24 rows and columns. Immutable
/// and cheap to copy. A product with it takes time and memory in proportion to its entries and
/// rows.
class Sparse {
public:
  struct Entry {
    std::int64_t row;
    std::int64_t column;
    float value;
  };

  /// Entries may come in any order, and repeated ones add up.
  Sparse(const Context &gpu, std::int64_t rows, std::int64_t columns, std::vector<Entry> entries);
  /// From compressed rows: those of row r are from `row_starts[r]` up to `row_starts[r + 1]`.
  static Sparse from_csr(const Context &gpu, std::int64_t columns, std::span<const int> row_starts,
                         std::span<const int> column_indices, std::span<const float> values);

  [[nodiscard]] std::int64_t rows() const;
  [[nodiscard]] std::int64_t columns() const;
  [[nodiscard]] Array diagonal() const;
  /// Throws beyond 2^28 elements.
  [[nodiscard]] Array to_dense() const;

  /// The library's own view of the matrix.
  [[nodiscard]] const ops::SparseValue &value() const { return *value_; }

private:
  std::shared_ptr<const ops::SparseValue> value_;
};

/// Each builds a new matrix, as the constructor does.
Sparse transpose(const Sparse &a);
Sparse operator*(float factor, const Sparse &a);

/// With a dense vector or matrix on the other side.
Array matmul(const Sparse &a, const Array &b);
Array matmul(const Array &a, const Sparse &b);

} // namespace gpgpu
