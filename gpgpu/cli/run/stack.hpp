#pragma once

#include "cli/commands.hpp"

namespace gpgpu::cli {

/// Folds results of one shape into one, at level memory.
class Stack {
public:
  explicit Stack(Reduce reduce) : reduce_(reduce) {}

  /// `result` may itself be the fold of `count` results.
  void add(const Array &result, std::int64_t count = 1);
  /// By default, that of the first result.
  void expect_shape(const Shape &shape) { shape_ = shape; }
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// Nothing if none were added.
  [[nodiscard]] std::optional<Array> result() const;

private:
  Reduce reduce_;
  std::int64_t count_ = 0;
  std::optional<Shape> shape_;
  Array total_;
  std::optional<Array> excess_; ///< What rounding has added to a sum, after Kahan.
  bool holds_levels_ = false;
  std::optional<PictureInfo> with_alpha_; ///< Set while a mean weights colours by alpha.
};

} // namespace gpgpu::cli
