#pragma once

#include <gpgpu/sparse.hpp>

namespace gpgpu::ops {

/// A product is a few stages. Each sums chunks of looked-up terms: at first a row's entries, then
/// those chunks' sums, until each row has one. So a long row costs no more than its entries do.
struct SparseValue {
  struct Stage {
    Array sources; ///< A column for each chunk, padded with -1.
    Array weights;
  };

  Context gpu;
  std::int64_t rows;
  std::int64_t columns;
  std::vector<Sparse::Entry> entries; ///< In row-major order, each place once.
  std::vector<Stage> stages{};
};

/// Zeros with these entries added.
Array dense(const Context &gpu, const Shape &shape, const std::vector<Sparse::Entry> &entries);

} // namespace gpgpu::ops
