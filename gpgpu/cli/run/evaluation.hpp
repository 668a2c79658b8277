#pragma once

#include "cli/language/formula.hpp"
#include "cli/run/plan.hpp"
#include "io/stages.hpp"

namespace gpgpu::cli {

/// Evaluates the formula for one input or frame after another.
class Evaluation {
public:
  enum class Calls { one, several };

  Evaluation(const Context &gpu, const Formula &formula, const RunRequest &request,
             const Plan &plan, Calls calls, Session session);

  [[nodiscard]] Session &session() { return session_; }
  /// Makes this the input `x`, and the one before it `prev`.
  void take(io::Loaded x);
  /// The same with the one bare file, if there is one, or else with the start of `--iterate`.
  void take_only_input();
  [[nodiscard]] std::optional<Array> input() const;
  /// With `--iterate`, frame 0 is the first step from the input, and each later one goes on from
  /// the frame before. The last frame may be asked for again.
  Array frame(std::int64_t number);

private:
  void expect_all_used(const Bindings &bindings) const;

  const Context &gpu_;
  const Formula &formula_;
  const RunRequest &request_;
  const Plan &plan_;
  Calls calls_;
  Session session_;
  bool keeps_previous_;
  Bindings named_;
  std::optional<io::Loaded> x_;
  std::optional<io::Loaded> previous_;
  std::optional<io::Loaded> start_;
  std::optional<std::pair<std::int64_t, Array>> last_frame_;
  Shape last_shape_;
};

} // namespace gpgpu::cli
