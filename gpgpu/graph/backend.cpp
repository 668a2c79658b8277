#include "graph/backend.hpp"

#include "graph/run.hpp"
#include "graph/unfit.hpp"
#include "storage/transfer.hpp"

#include <algorithm>

namespace gpgpu::graph {
namespace {

constexpr double tolerance = 2.0 / 255;

bool is_ready(const NodePtr &node) {
  return node->as<storage::Tiles>() != nullptr || node->grid().size() == 0;
}

bool is_inexact(const Node &node) {
  return !node.bounds().is_known() || node.bounds().error > tolerance;
}

/// The earliest pending step from which the work is beyond 2 levels.
const Node &first_inexact(const Node &result) {
  for (const Node *node = &result;;) {
    const auto earlier =
        std::find_if(node->inputs().begin(), node->inputs().end(),
                     [](const NodePtr &input) { return !is_ready(input) && is_inexact(*input); });
    if (earlier == node->inputs().end()) {
      return *node;
    }
    node = earlier->get();
  }
}

} // namespace

/// A node that waits for its inputs, with its pass once that is planned.
struct Backend::Task {
  NodePtr node;
  std::string_view why; ///< It is stored.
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

Backend::Backend(std::unique_ptr<gl::Device> device, const Options &options,
                 const Observer &observer)
    : device_(std::move(device)), fuse_(options.fuse), observer_(observer), pool_(*device_),
      shaders_(device_->capabilities()), painter_(*device_, options.on_shader) {}

void Backend::expect_fit(const Node &node, bool is_result) const {
  const Capabilities &capabilities = device_->capabilities();
  const auto is_huge = [](const Node &array) {
    return array.grid().size() > Count{1} << float_bits;
  };
  if (node.as<Custom>() != nullptr && !capabilities.wide_integers &&
      node.as<Custom>()->counts_elements &&
      (is_huge(node) || std::any_of(node.inputs().begin(), node.inputs().end(),
                                    [&](const NodePtr &input) { return is_huge(*input); }))) {
    throw Unfit(node.name(), "the device's integers cannot count more than 16,777,216 elements");
  }
  const Bounds &bounds = node.bounds();
  if (capabilities.float_work ||
      (bounds.fits_fixed_point() && (!is_result || (bounds.from_picture && !is_inexact(node))))) {
    return;
  }
  const Node &culprit = is_inexact(node) ? first_inexact(node) : node;
  const std::string lack =
      capabilities.precision_bits < float_bits
          ? fmt::format("arithmetic has only {} significant bits", capabilities.precision_bits)
          : "textures hold only 16-bit fixed point";
  if (!culprit.bounds().is_known() || !bounds.from_picture) {
    throw Unfit(culprit.name(), fmt::format("this needs float32, and the device's {}", lack));
  }
  throw Unfit(
      culprit.name(),
      is_inexact(node)
          ? fmt::format("the result may be more than 2 levels off, since the device's {}", lack)
          : fmt::format("values beyond -2 to 2 cannot be stored, since the device's {}", lack));
}

NodePtr Backend::here(const NodePtr &stored) {
  const storage::Tiles &tiles = *stored->as<storage::Tiles>();
  const Format &format = device_->capabilities().format_for(stored->precision());
  if (tiles.is_in(pool_) && &tiles.format() == &format) {
    return stored;
  }
  storage::Tiles copy = moved(tiles, pool_, format);
  if (format.precision == stored->precision()) {
    stored->become(std::move(copy));
    return stored;
  }
  expect_fit(*stored, false);
  return std::make_shared<Node>(stored->grid(), stored->precision(), std::move(copy));
}

void Backend::run_task(Task &task) {
  std::vector<NodePtr> nodes = task.nodes();
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    nodes[at] = task.reads(at) ? here(nodes[at]) : nodes[at];
  }
  device_->activate();
  if (!task.pass) {
    const auto run_alone = task.node->as<Custom>() != nullptr ? run_custom : run_foreign;
    task.node->become(run_alone(*task.node, pool_, painter_, shaders_));
  } else {
    task.pass->nodes = nodes;
    storage::Tiles result = run(*task.pass, pool_, painter_);
    if (device_->capabilities().float_work ||
        task.node->bounds().values == Bounds::Values::levels) {
      task.node->become(std::move(result));
    } else {
      task.node->become_roughly(std::move(result));
    }
    for (const NodePtr &step : nodes) {
      step->mark_fused();
    }
  }
  ++device_->counters().passes;
}

void Backend::run_observed(Task &task) {
  Record record{.operations = {}, .cut = task.why, .inputs = {}, .output = task.node, .shader = {}};
  for (std::size_t at = task.nodes().size(); at-- > 0;) {
    const NodePtr &node = task.nodes()[at];
    if (task.reads(at) && std::count(record.inputs.begin(), record.inputs.end(), node) == 0) {
      record.inputs.push_back(node);
    } else if (!task.reads(at) && (at == 0 || node->as<shading::Constant>() == nullptr)) {
      record.operations.push_back(node->name());
    }
  }
  std::reverse(record.inputs.begin(), record.inputs.end());
  if (!task.pass) {
    record.operations.push_back(task.node->name());
  }
  device_->finish();
  const Count draws_before = device_->counters().draws;
  const Stopwatch watch;
  painter_.time_compiles();
  run_task(task);
  device_->finish();
  const Painter::CompileTime compiles = painter_.take_compile_time();
  record.compile = compiles.in_all;
  record.draw = watch.elapsed() - compiles.since_timing;
  record.draws = device_->counters().draws - draws_before;
  record.targets = task.pass ? task.pass->recipe.rows : 1;
  record.shader = painter_.shader();
  observer_(record);
}

void Backend::evaluate(const NodePtr &node, std::string_view why) {
  device_->activate();
  for (std::vector<Task> tasks{{node, why}}; !tasks.empty();) {
    Task &task = tasks.back();
    if (is_ready(task.node)) {
      tasks.pop_back();
      continue;
    }
    expect_fit(*task.node, tasks.size() == 1);
    if (!task.pass && task.node->as<Custom>() == nullptr && task.node->as<Foreign>() == nullptr) {
      auto planned = plan(task.node, device_->capabilities(), shaders_, fuse_);
      if (const auto *sum = std::get_if<TooLong>(&planned)) {
        split(*sum->node);
      } else {
        task.pass = std::get<Pass>(std::move(planned));
      }
    } else if (std::optional<Task> missing = task.missing()) {
      tasks.push_back(std::move(*missing));
    } else {
      try {
        observer_ ? run_observed(task) : run_task(task);
      } catch (const Rejected &rejection) {
        if (!task.pass) {
          throw Unfit(task.node->name(), rejection.what());
        }
        // The estimate was too hopeful for this driver, so this pass and all later ones get
        // shorter.
        Capabilities shorter;
        shorter.shader.instructions = task.pass->shader->cost.instructions * 7 / 8;
        device_->limit_to(shorter);
        task.pass.reset();
      }
    }
  }
}

void Backend::check(const Node &node) {
  device_->activate();
  const auto check_alone = node.as<Custom>() != nullptr ? check_custom : check_foreign;
  try {
    expect_fit(node, true);
    check_alone(node, device_->capabilities(), painter_, shaders_);
  } catch (const Rejected &rejection) {
    throw Unfit(node.name(), rejection.what());
  }
}

void Backend::present(const NodePtr &texels, const Placement &placement) {
  const NodePtr stored = here(texels);
  device_->activate();
  graph::present(*stored->as<storage::Tiles>(), placement, *device_, painter_, shaders_);
}

} // namespace gpgpu::graph
