#include "graph/engine.hpp"

#include "core/options.hpp"
#include "gl/open.hpp"
#include "graph/probe.hpp"
#include "graph/unfit.hpp"
#include "storage/transfer.hpp"

namespace gpgpu::graph {
namespace {

/// A chain is cut before a kernel if one comes in time: a pass ends there anyway, so the steps of a
/// user's loop keep their programs.
constexpr int longest_chain_before_kernel = 48;
constexpr int longest_chain = 96;
constexpr int longest_deferred_chain = 1000;
constexpr std::size_t most_sources = 16;

} // namespace

Engine::Engine(const Options &options)
    : options_(completed(options)),
      main_(std::make_unique<Backend>(gl::open_device(options_, measure), options_, observer_)) {}

void Engine::discard(std::shared_ptr<void> holder) {
  if (holder && !owner_.is_this_thread()) {
    const std::lock_guard lock(discarding_);
    discarded_.push_back(std::move(holder));
  }
}

void Engine::enter() {
  expect_owner();
  const std::lock_guard lock(discarding_);
  discarded_.clear();
}

DeviceInfo Engine::info() const {
  DeviceInfo info = main_->device().info();
  info.profile = options_.profile;
  return info;
}

Counters Engine::counters() const {
  expect_owner();
  Counters counters = main_->device().counters();
  counters.passes_in_software = software_ ? software_->device().counters().passes : 0;
  return counters;
}

NodePtr Engine::upload(const Grid &grid, Precision precision, std::span<const std::byte> elements,
                       const Bounds &bounds) {
  enter();
  if (grid.size() == 0) {
    return add(grid, precision, shading::Constant{}, {});
  }
  const Format &drawn = capabilities().format_for(precision);
  storage::Tiles tiles(main_->pool(), grid,
                       drawn.precision == precision ? drawn : formats::packed_floats);
  const Stopwatch watch;
  tiles.write(elements);
  NodePtr node =
      std::make_shared<Node>(grid, precision, std::move(tiles), std::vector<NodePtr>(), bounds);
  node->set_upload_time(watch.elapsed());
  return node;
}

NodePtr Engine::add(const Grid &grid, Precision precision, Node::Work work,
                    std::vector<NodePtr> inputs, const Bounds &bounds) {
  enter();
  if (grid.size() == 0) {
    return std::make_shared<Node>(grid, precision, shading::Constant{});
  }
  const int longest =
      std::holds_alternative<shading::Apply>(work) ? longest_chain : longest_chain_before_kernel;
  for (const NodePtr &input : inputs) {
    if (defers_ ? input->depth() >= longest_deferred_chain
                : input->depth() >= longest || input->sources() >= most_sources) {
      evaluate(input, "so much work was pending that it was started");
    }
  }
  return std::make_shared<Node>(grid, precision, std::move(work), std::move(inputs), bounds);
}

void Engine::on_a_fit_backend(const std::function<void(Backend &)> &work) {
  enter();
  try {
    work(*main_);
    return;
  } catch (const Unfit &unfit) {
    if (!*options_.fallback || main_->device().native().is_adopted()) {
      throw;
    }
    if (!software_) {
      try {
        software_ = std::make_unique<Backend>(gl::open_device({.device = "software"}, measure),
                                              options_, observer_);
      } catch (const Error &error) {
        fail("{}. Mesa's software renderer could do it, but does not open: {}", unfit.what(),
             error.what());
      }
      options_.on_notice(fmt::format("{}; such work moves to the software renderer", unfit.what()));
    }
  }
  work(*software_);
}

void Engine::check(const Node &node) {
  on_a_fit_backend([&](Backend &backend) { backend.check(node); });
}

void Engine::evaluate(const NodePtr &node, std::string_view why) {
  enter();
  if (std::unique_ptr<Executor> executor; !node->is_ready()) {
    advance(executor, node, std::nullopt, why);
  }
}

bool Engine::advance(std::unique_ptr<Executor> &executor, const NodePtr &node,
                     std::optional<Seconds> budget, std::string_view why) {
  bool is_done = false;
  const auto go_on = [&](Backend &backend) {
    if (!executor || &executor->backend() != &backend) {
      if (&backend != main_.get()) {
        Node::forget_rough_results(node);
      }
      executor = std::make_unique<Executor>(backend, node, why);
    }
    is_done = executor->advance(budget);
  };
  if (executor && &executor->backend() == software_.get()) {
    go_on(*software_);
  } else {
    on_a_fit_backend(go_on);
  }
  return is_done;
}

void Engine::present(const NodePtr &texels, const Placement &placement) {
  evaluate(texels);
  main_->present(texels, placement);
}

void Engine::finish() {
  if (software_) {
    software_->device().finish();
  }
  main_->device().finish();
}

void Engine::trim() {
  enter();
  if (software_) {
    software_->pool().trim();
  }
  main_->pool().trim();
}

void Engine::download(const NodePtr &node, std::span<float> values) {
  const gl::Device::Turn turn(device()); // One for both.
  evaluate(node);
  if (const auto *tiles = node->as<storage::Tiles>()) {
    read_floats(*tiles, values);
  }
}

void Engine::download(const NodePtr &node, std::span<std::uint8_t> levels) {
  const gl::Device::Turn turn(device()); // One for both.
  evaluate(node);
  if (const auto *tiles = node->as<storage::Tiles>()) {
    tiles->read(std::as_writable_bytes(levels));
  }
}

} // namespace gpgpu::graph
