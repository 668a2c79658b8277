#include "graph/engine.hpp"

#include "core/options.hpp"
#include "gl/open.hpp"
#include "graph/run.hpp"

#include <algorithm>

namespace gpgpu::graph {
namespace {

/// A chain is cut before a kernel if one comes in time: a pass ends there anyway, so the steps of a
/// user's loop keep their programs.
constexpr int longest_chain_before_kernel = 48;
constexpr int longest_chain = 96;
constexpr std::size_t most_sources = 16;

bool is_ready(const NodePtr &node) {
  return node->as<storage::Tiles>() != nullptr || node->grid().size() == 0;
}

/// A node that waits for its inputs, with its pass once that is planned.
struct Task {
  NodePtr node;
  std::optional<Pass> pass{};

  /// An input that is not stored yet, or null.
  [[nodiscard]] NodePtr missing() const {
    const std::vector<NodePtr> &nodes = pass ? pass->nodes : node->inputs();
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const bool is_read =
          !pass || std::holds_alternative<shader::Load>(pass->recipe.steps[at].action);
      if (is_read && !is_ready(nodes[at])) {
        return nodes[at];
      }
    }
    return nullptr;
  }
};

} // namespace

Engine::Engine(const Options &options)
    : options_(completed(options)), device_(gl::open_device(options_)), pool_(*device_),
      shaders_(capabilities()), painter_(*device_, options_.on_shader) {}

DeviceInfo Engine::info() const {
  DeviceInfo info = device_->info();
  info.profile = options_.profile;
  return info;
}

NodePtr Engine::upload(const Grid &grid, Precision precision, std::span<const std::byte> elements) {
  if (grid.size() == 0) {
    return add(grid, precision, shader::Constant{}, {});
  }
  device_->activate();
  storage::Tiles tiles(pool_, grid, capabilities().format_for(precision));
  tiles.write(elements);
  return std::make_shared<Node>(grid, precision, std::move(tiles));
}

NodePtr Engine::add(const Grid &grid, Precision precision, Node::Work work,
                    std::vector<NodePtr> inputs) {
  if (grid.size() == 0) {
    return std::make_shared<Node>(grid, precision, shader::Constant{});
  }
  const int longest =
      std::holds_alternative<shader::Apply>(work) ? longest_chain : longest_chain_before_kernel;
  for (const NodePtr &input : inputs) {
    if (input->depth() >= longest || input->sources() >= most_sources) {
      evaluate(input);
    }
  }
  return std::make_shared<Node>(grid, precision, std::move(work), std::move(inputs));
}

void Engine::check(const Node &custom) {
  device_->activate();
  check_custom(custom, capabilities(), painter_, shaders_);
}

void Engine::evaluate(const NodePtr &node) {
  device_->activate();
  for (std::vector<Task> tasks{{node}}; !tasks.empty();) {
    Task &task = tasks.back();
    if (is_ready(task.node)) {
      tasks.pop_back();
    } else if (!task.pass && task.node->as<Custom>() == nullptr) {
      auto planned = plan(task.node, capabilities(), shaders_, options_.fuse);
      if (const auto *sum = std::get_if<TooLong>(&planned)) {
        split(*sum->node);
      } else {
        task.pass = std::get<Pass>(std::move(planned));
      }
    } else if (NodePtr missing = task.missing()) {
      tasks.push_back({std::move(missing)});
    } else {
      task.node->become(task.pass ? run(*task.pass, pool_, painter_)
                                  : run_custom(*task.node, pool_, painter_, shaders_));
      for (const NodePtr &step : task.pass ? task.pass->nodes : task.node->inputs()) {
        step->mark_fused();
      }
      ++device_->counters().passes;
    }
  }
}

void Engine::download(const NodePtr &node, std::span<std::byte> elements) {
  evaluate(node);
  if (const auto *tiles = node->as<storage::Tiles>()) {
    tiles->read(elements);
  }
}

} // namespace gpgpu::graph
