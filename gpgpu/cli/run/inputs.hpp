#pragma once

#include "cli/run/plan.hpp"
#include "io/stages.hpp"

#include <future>

namespace gpgpu::cli {

/// One file or frame, decoded.
struct Item {
  enum class Role {
    is_input,
    is_previous, ///< Its output exists or is another rank's, and it is only here to be `prev`.
    gives_shape, ///< It is another rank's, and the first of a fold.
  };

  std::filesystem::path name;
  /// Called once. It throws if the item could not be read.
  std::function<io::Loaded(const Context &)> upload;
  Role role = Role::is_input;
};

/// Frames count from 1.
std::filesystem::path name_of_frame(std::int64_t number);

/// Of every `among` files, a rank takes the one at its `own` place.
struct Share {
  int own = 0;
  int among = 1;
};

/// What is `x` in turn. Another thread reads one item ahead.
class Inputs {
public:
  Inputs(const RunRequest &request, const Plan &plan, Share share, bool needs_previous);

  /// How many results there will be, if that is known.
  [[nodiscard]] std::optional<std::size_t> count() const { return count_; }
  /// Whether `next` would return at once.
  [[nodiscard]] bool is_ready() const;
  std::optional<Item> next();

private:
  std::optional<std::size_t> count_;
  std::function<std::optional<Item>()> read_;
  std::future<std::optional<Item>> ahead_;
};

} // namespace gpgpu::cli
