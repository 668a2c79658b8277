#include "core/fail.hpp"
#include "ops/value.hpp"

#include <gpgpu/job.hpp>

namespace gpgpu {

struct Job::State {
  std::optional<Array> array;
  std::unique_ptr<graph::Executor> executor{};
  double whole_work = 0;
  double progress = 0;

  State(const State &) = delete;
  State &operator=(const State &) = delete;
  explicit State(const Array &x) : array(Array(x.value())) {}
  ~State() { let_go(); }

  void let_go() {
    if (array) {
      array->value().engine->discard(std::move(executor));
    }
    array.reset();
  }

  /// The real part, or else the imaginary one; null if both are stored.
  [[nodiscard]] ops::NodePtr pending() const {
    if (!array) {
      fail("the job was cancelled");
    }
    const ops::Value &value = array->value();
    value.engine->expect_owner();
    return !value.node->is_ready()
               ? value.node
               : (value.imaginary && !value.imaginary->is_ready() ? value.imaginary : nullptr);
  }

  [[nodiscard]] double work_left() const {
    const ops::Value &value = array->value();
    return work_behind(value.node) + (value.imaginary ? work_behind(value.imaginary) : 0) -
           (executor ? executor->work_under_way() : 0);
  }
};

Job::Job(const Array &x) : state_(std::make_shared<State>(x)) {
  state_->whole_work = state_->pending() ? state_->work_left() : 0;
}

Job::Job(const Context &gpu, const std::function<Array()> &work)
    : Job(gpu.engine()->deferring(work)) {}

bool Job::run_for(std::chrono::duration<double> budget) {
  if (!(budget.count() >= 0)) {
    fail("run_for: expected a time of 0 or more, got {} s", budget.count());
  }
  State &state = *state_;
  if (const ops::NodePtr node = state.pending()) {
    if (state.array->value().engine->advance(state.executor, node, budget)) {
      state.executor.reset();
    }
    state.progress = std::max(state.progress, 1 - state.work_left() / state.whole_work);
  }
  if (is_done()) {
    state.executor.reset();
  }
  return is_done();
}

bool Job::is_done() const { return state_->array && !state_->pending(); }

double Job::progress() const { return is_done() ? 1 : std::min(state_->progress, 0.999); }

void Job::cancel() { state_->let_go(); }

const Array &Job::result() const {
  static_cast<void>(state_->pending());
  return *state_->array;
}

} // namespace gpgpu
