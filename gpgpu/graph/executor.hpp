#pragma once

#include "graph/agenda.hpp"
#include "graph/backend.hpp"

namespace gpgpu::graph {

/// Plans and draws the passes that store one node, all at once or in slices of time.
class Executor {
public:
  /// `why` tells an observer what the node is stored for.
  Executor(Backend &backend, NodePtr node, std::string_view why);
  Executor(const Executor &) = delete;
  Executor &operator=(const Executor &) = delete;
  ~Executor();

  [[nodiscard]] const Backend &backend() const { return backend_; }
  /// True when the node is stored. With a budget it waits for the device, and stops in time.
  bool advance(std::optional<Seconds> budget);
  /// The estimated work of the pass under way that has been done, in the units of `work_behind`.
  [[nodiscard]] double work_under_way() const;

private:
  struct Task;

  void step();
  void start(Task &task);
  void finish(Task &task);
  void run_observed(Task &task);
  void clear_pass();

  Backend &backend_;
  std::vector<Task> tasks_;
  std::optional<storage::Tiles> result_;
  Agenda agenda_; ///< Of the last task.
};

/// A rough measure of all that is pending behind `node`.
double work_behind(const NodePtr &node);

} // namespace gpgpu::graph
