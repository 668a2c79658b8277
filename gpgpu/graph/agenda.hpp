#pragma once

#include "core/rect.hpp"
#include "core/stopwatch.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace gpgpu::graph {

/// The steps of a pass, which can be left between any two. Other work may use the device in
/// between, so a step relies on no GL state.
class Agenda {
public:
  /// Steps that a step adds come next, in their order.
  void add(std::function<void()> step) { added_.push_back(std::move(step)); }
  [[nodiscard]] bool is_empty() const { return added_.empty() && waiting_.empty(); }

  void do_next() {
    waiting_.insert(waiting_.end(), std::make_move_iterator(added_.rbegin()),
                    std::make_move_iterator(added_.rend()));
    added_.clear();
    const std::function<void()> step = std::move(waiting_.back());
    waiting_.pop_back();
    step();
  }

  void clear() {
    added_.clear();
    waiting_.clear();
    cells_drawn = 0;
  }

  /// A stretch of time in which steps are taken.
  struct Slice {
    Seconds budget;
    Stopwatch watch{};
    int steps = 0;
    /// Set by a step that would rather wait for the next slice.
    bool is_over = false;

    [[nodiscard]] Seconds left() const { return budget - watch.elapsed(); }
  };

  std::optional<Slice> slice;
  Count cells_drawn = 0;

private:
  std::vector<std::function<void()>> added_;
  std::vector<std::function<void()>> waiting_; ///< The next is the last.
};

} // namespace gpgpu::graph
