#include "graph/executor.hpp"

#include "graph/run.hpp"
#include "graph/unfit.hpp"

#include <algorithm>
#include <set>

namespace gpgpu::graph {
namespace {

bool is_ready(const NodePtr &node) { return node->is_ready(); }

double work_of(const Node &node) {
  const auto *fold = node.as<shading::Fold>();
  return static_cast<double>(rect_of(node.grid().cells()).area()) *
         static_cast<double>(fold != nullptr ? fold->terms.size() : 1);
}

} // namespace

/// A node that waits for its inputs, with its pass once that is planned.
struct Executor::Task {
  NodePtr node;
  std::string_view why;
  std::optional<Pass> pass{};

  [[nodiscard]] bool reads(std::size_t at) const {
    return !pass || std::holds_alternative<shading::Load>(pass->recipe.steps[at].action);
  }

  [[nodiscard]] const std::vector<NodePtr> &nodes() const {
    return pass ? pass->nodes : node->inputs();
  }

  /// For an input that is not stored yet.
  [[nodiscard]] std::optional<Task> missing() const {
    for (std::size_t at = 0; at < nodes().size(); ++at) {
      if (reads(at) && !is_ready(nodes()[at])) {
        return Task{nodes()[at], pass ? pass->cuts[at] : "the next pass may read anywhere in it"};
      }
    }
    return std::nullopt;
  }
};

Executor::Executor(Backend &backend, NodePtr node, std::string_view why)
    : backend_(backend), tasks_{{std::move(node), why}} {}

Executor::~Executor() = default;

bool Executor::advance(std::optional<Seconds> budget) {
  gl::Device &device = backend_.device();
  const gl::Device::Turn turn(device);
  agenda_.slice.reset();
  if (budget) {
    device.finish(); // What was drawn before must not be timed as ours.
    agenda_.slice = {*budget};
  }
  while (!tasks_.empty()) {
    try {
      step();
    } catch (const Rejected &rejection) {
      clear_pass();
      Task &task = tasks_.back();
      if (!task.pass) {
        throw Unfit(task.node->name(), rejection.what());
      }
      // The estimate was too hopeful for this driver, so this pass and all later ones get shorter.
      Capabilities shorter;
      shorter.shader.instructions = task.pass->shader->cost.instructions * 7 / 8;
      device.limit_to(shorter);
      task.pass.reset();
    } catch (...) {
      clear_pass();
      throw;
    }
    if (agenda_.slice) {
      device.finish();
      ++agenda_.slice->steps;
      // A copy or a compile cannot be cut, so none starts near the end.
      if (agenda_.slice->is_over || agenda_.slice->left() < *budget / 4) {
        break;
      }
    }
  }
  return tasks_.empty();
}

void Executor::clear_pass() {
  agenda_.clear();
  result_.reset();
}

void Executor::step() {
  Task &task = tasks_.back();
  if (is_ready(task.node)) { // Perhaps by other work, between two slices.
    clear_pass();
    tasks_.pop_back();
    return;
  }
  if (result_) {
    agenda_.is_empty() ? finish(task) : agenda_.do_next();
    return;
  }
  backend_.expect_fit(*task.node, tasks_.size() == 1);
  if (!task.pass && task.node->as<Custom>() == nullptr && task.node->as<Foreign>() == nullptr) {
    auto planned = backend_.plan(task.node);
    if (const auto *sum = std::get_if<TooLong>(&planned)) {
      split(*sum->node);
    } else {
      task.pass = std::get<Pass>(std::move(planned));
    }
  } else if (std::optional<Task> missing = task.missing()) {
    tasks_.push_back(std::move(*missing));
  } else {
    backend_.observer() ? run_observed(task) : start(task);
  }
}

void Executor::start(Task &task) {
  std::vector<NodePtr> nodes = task.nodes();
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    nodes[at] = task.reads(at) ? backend_.here(nodes[at]) : nodes[at];
  }
  const Node &node = *task.node;
  storage::Pool &pool = backend_.pool();
  result_.emplace(pool, node.grid(), pool.capabilities().format_for(node.precision()));
  const Workshop shop{pool, backend_.painter(), backend_.shaders(), agenda_};
  if (task.pass) {
    task.pass->nodes = std::move(nodes);
    run_fused(*task.pass, *result_, shop);
  } else {
    (node.as<Custom>() != nullptr ? run_custom : run_foreign)(node, *result_, shop);
  }
}

void Executor::finish(Task &task) {
  if (!task.pass || backend_.device().capabilities().float_work ||
      task.node->bounds().values == Bounds::Values::levels) {
    task.node->become(std::move(*result_));
  } else {
    task.node->become_roughly(std::move(*result_));
  }
  for (const NodePtr &step : task.nodes()) {
    step->mark_fused();
  }
  ++backend_.device().counters().passes;
  clear_pass();
}

void Executor::run_observed(Task &task) {
  Record record{.operations = {}, .cut = task.why, .inputs = {}, .output = task.node, .shader = {}};
  for (std::size_t at = 0; at < task.nodes().size(); ++at) {
    const NodePtr &node = task.nodes()[at];
    if (task.reads(at) && std::count(record.inputs.begin(), record.inputs.end(), node) == 0) {
      record.inputs.push_back(node);
    } else if (!task.reads(at) && (at == 0 || node->as<shading::Constant>() == nullptr)) {
      record.operations.insert(record.operations.begin(), node->name());
    }
  }
  if (!task.pass) {
    record.operations.push_back(task.node->name());
  }
  gl::Device &device = backend_.device();
  Painter &painter = backend_.painter();
  device.finish();
  const Count draws_before = device.counters().draws;
  const Stopwatch watch;
  painter.time_compiles();
  agenda_.slice.reset();
  for (start(task); !agenda_.is_empty();) {
    agenda_.do_next();
  }
  finish(task);
  device.finish();
  const Painter::CompileTime compiles = painter.take_compile_time();
  record.compile = compiles.in_all;
  record.draw = watch.elapsed() - compiles.since_timing;
  record.draws = device.counters().draws - draws_before;
  record.targets = task.pass ? task.pass->recipe.rows : 1;
  record.shader = painter.shader();
  backend_.observer()(record);
}

double Executor::work_under_way() const {
  if (!result_ || is_ready(tasks_.back().node)) {
    return 0;
  }
  const Task &task = tasks_.back();
  double work = task.pass ? 0 : work_of(*task.node);
  for (std::size_t at = 0; at < task.nodes().size(); ++at) {
    work += task.reads(at) ? 0 : work_of(*task.nodes()[at]);
  }
  const auto cells = static_cast<double>(rect_of(task.node->grid().cells()).area());
  return work * std::min(static_cast<double>(agenda_.cells_drawn) / cells, 1.0);
}

double work_behind(const NodePtr &node) {
  double work = 0;
  std::set<const Node *> seen;
  for (std::vector<NodePtr> open{node}; !open.empty();) {
    const NodePtr next = std::move(open.back());
    open.pop_back();
    if (!is_ready(next) && seen.insert(next.get()).second) {
      work += work_of(*next);
      open.insert(open.end(), next->inputs().begin(), next->inputs().end());
    }
  }
  return work;
}

} // namespace gpgpu::graph
