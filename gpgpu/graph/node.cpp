#include "graph/node.hpp"

#include "core/overloaded.hpp"

#include <algorithm>
#include <set>

namespace gpgpu::graph {

Node::Node(const Grid &grid, Precision precision, Work work, std::vector<NodePtr> inputs,
           const Bounds &bounds)
    : grid_(grid), precision_(precision), bounds_(bounds), work_(std::move(work)) {
  hold(std::move(inputs));
}

Node::~Node() {
  for (const NodePtr &input : inputs_) {
    --input->consumers_;
  }
}

std::string Node::name() const {
  return std::visit(Overloaded{[](const storage::Tiles &) { return std::string("array"); },
                               [](const shading::Constant &) { return std::string("full"); },
                               [](const shading::Apply &apply) { return apply.function->name; },
                               [](const shading::Fold &fold) { return fold.kernel->name; },
                               [](const auto &pass_of_its_own) { return pass_of_its_own.name; }},
                    work_);
}

void Node::become(Work work, std::vector<NodePtr> inputs) {
  work_ = std::move(work);
  hold(std::move(inputs));
}

void Node::become_roughly(storage::Tiles tiles) {
  origin_ = std::make_unique<Origin>(Origin{std::move(work_), inputs_});
  become(std::move(tiles));
}

void Node::forget_rough_results(const NodePtr &root) {
  std::set<const Node *> seen;
  for (std::vector<NodePtr> open{root}; !open.empty();) {
    const NodePtr node = std::move(open.back());
    open.pop_back();
    if (const std::unique_ptr<Origin> origin = std::move(node->origin_)) {
      node->become(std::move(origin->work), std::move(origin->inputs));
    }
    if (seen.insert(node.get()).second) {
      open.insert(open.end(), node->inputs_.begin(), node->inputs_.end());
    }
  }
}

void Node::hold(std::vector<NodePtr> inputs) {
  for (const NodePtr &old : inputs_) {
    --old->consumers_;
  }
  inputs_ = std::move(inputs);
  depth_ = 0;
  sources_.clear();
  if (as<storage::Tiles>() != nullptr) {
    sources_.push_back(this);
  }
  for (const NodePtr &input : inputs_) {
    ++input->consumers_;
    depth_ = std::max(depth_, input->depth_ + 1);
    for (const Node *source : input->sources_) {
      if (std::find(sources_.begin(), sources_.end(), source) == sources_.end()) {
        sources_.push_back(source);
      }
    }
  }
}

} // namespace gpgpu::graph
