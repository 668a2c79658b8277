#pragma once

#include "graph/agenda.hpp"

namespace gpgpu::graph {

/// Cuts a piece into draws that each take a bounded time: by their work where that is known, and
/// by the time of those before where it is not or where there is a budget.
class Pace {
public:
  /// One fragment draws `block`. The work of a draw is bounded at `most_cells`, if that is known.
  Pace(Rect piece, Point block, std::optional<Count> most_cells);

  [[nodiscard]] bool is_done() const { return rest_.empty(); }
  /// Whether a draw must be waited for, and reported to `took`.
  [[nodiscard]] bool is_timed(const Agenda &agenda) const { return agenda.slice || !most_cells_; }
  /// Empty, and the slice over, if the next draw is better left to a fresh slice.
  Rect next(Agenda &agenda);
  void took(Rect drawn, Seconds time);

private:
  [[nodiscard]] Count cells_in_time(const Agenda &agenda) const;

  std::vector<Rect> rest_; ///< The next is the last.
  Point block_;
  std::optional<Count> most_cells_;
  Count largest_ = 0;
  double cells_per_second_ = 0;
};

} // namespace gpgpu::graph
