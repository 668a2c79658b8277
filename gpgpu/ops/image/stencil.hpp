#pragma once

#include "ops/image/filtered.hpp"

/// Folds over the pixels around each output.
namespace gpgpu::ops {

enum class Direction { down, across };

struct Stencil {
  /// Offsets from `step` times the output's position, row by row.
  std::vector<Point> taps{};
  /// One for each tap, or none.
  std::vector<float> weights{};
  Point step{1, 1};
  /// The columns and rows of the result, if not the input's.
  std::optional<Point> outputs{};
  /// Read at the output's own position, as b, c and d.
  std::vector<NodePtr> others{};
  Precision precision = Precision::full;
  Bounds bounds{};
};

/// The taps of a square.
std::vector<Point> square(Count radius);

/// `kernel` says how terms are made and combined; the stencil supplies its name and its reads. Many
/// taps take several passes, which start at once.
NodePtr over(const Source &source, const Stencil &stencil, const shading::Kernel &kernel);

NodePtr weighted_sum(const Source &source, Stencil stencil);

/// Like `over`, for the taps in one line, of any length. A `table` has a row with an element for
/// each, which is read as b. Without one, the kernel picks one of its terms.
NodePtr along_line(const Source &source, Direction direction, Count radius, shading::Kernel kernel,
                   const NodePtr &table = nullptr);

} // namespace gpgpu::ops
