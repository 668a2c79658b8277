#include "graph/pace.hpp"

namespace gpgpu::graph {
namespace {

/// Far from any watchdog.
constexpr Seconds longest_draw{0.1};
constexpr Count growth = 4;
/// Rasterisers work on squares of fragments, so a thinner draw is no quicker.
constexpr Count least_fragments = 4;

} // namespace

Pace::Pace(Rect piece, Point block, std::optional<Count> most_cells)
    : rest_{piece}, block_(block), most_cells_(most_cells) {}

Count Pace::cells_in_time(const Agenda &agenda) const {
  if (largest_ == 0) {
    return most_cells_ ? *most_cells_ / 512
                       : (agenda.slice ? 64 : least_fragments * rest_.back().x.size());
  }
  const Seconds time = agenda.slice ? std::min(agenda.slice->left(), longest_draw) : longest_draw;
  return std::min(growth * largest_, static_cast<Count>(cells_per_second_ * time.count()));
}

Rect Pace::next(Agenda &agenda) {
  const Rect whole = rest_.back();
  const Count most = most_cells_.value_or(whole.area());
  const Count cells = is_timed(agenda) ? std::min(cells_in_time(agenda), most) : most;
  const Count rows = block_.y * least_fragments;
  const bool is_narrow = cells < std::min(rows, whole.y.size()) * whole.x.size();
  if (is_narrow && agenda.slice && agenda.slice->steps > 0 &&
      agenda.slice->left() < agenda.slice->budget / 2) {
    agenda.slice->is_over = true;
    return {};
  }
  const Count step = block_.x * least_fragments;
  const Point size =
      is_narrow
          ? Point{std::max(round_down(cells / rows, step), step), rows}
          : Point{whole.x.size(), cells >= whole.area() ? whole.y.size()
                                                        : round_down(cells / whole.x.size(), rows)};
  const Rect band = whole & rect_of(size).relative_to({-whole.x.begin, -whole.y.begin});
  rest_.pop_back();
  for (const Rect rest :
       {Rect{whole.x, {band.y.end, whole.y.end}}, Rect{{band.x.end, whole.x.end}, band.y}}) {
    if (rest.area() > 0) {
      rest_.push_back(rest);
    }
  }
  return band;
}

void Pace::took(Rect drawn, Seconds time) {
  // A small draw is mostly overhead, and says little.
  if (drawn.area() * growth >= largest_) {
    cells_per_second_ = static_cast<double>(drawn.area()) / std::max(time.count(), 1e-6);
  }
  largest_ = std::max(largest_, drawn.area());
}

} // namespace gpgpu::graph
