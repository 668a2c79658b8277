#include "graph/planner.hpp"
#include "graph/footprint.hpp"
#include "support/catch.hpp"

using namespace gpgpu;
using graph::NodePtr;

namespace {

constexpr Grid grid{100, 400};

NodePtr made(graph::Node::Work work, std::vector<NodePtr> inputs = {}) {
  return std::make_shared<graph::Node>(grid, Precision::full, std::move(work), std::move(inputs));
}

/// Custom nodes never fuse, so one stands in for a stored array.
NodePtr input() { return made(graph::Custom{}); }

NodePtr added(const NodePtr &a, const NodePtr &b) {
  return made(
      shading::Apply{std::make_shared<shading::Function>(shading::Function{"add", "a + b"})},
      {a, b});
}

NodePtr summed_down(Count terms) {
  const shading::Read read{.row = {{.row = 1, .term = 1, .offset = -terms / 2}, Border::edge},
                           .column = {shading::same_column(grid)}};
  return made(
      shading::Fold{std::make_shared<shading::Kernel>(shading::Kernel{"box", {read}}), {0, terms}},
      {input()});
}

std::variant<graph::Pass, graph::TooLong> planned(const NodePtr &root,
                                                  const Capabilities &capabilities = {}) {
  graph::Shaders shaders(capabilities);
  return graph::plan(root, capabilities, shaders, true);
}

} // namespace

TEST_CASE("a node joins a pass only when all its consumers do") {
  const NodePtr shared = added(input(), input());
  const NodePtr root = added(shared, shared);
  CHECK(std::get<graph::Pass>(planned(root)).nodes.size() == 4);
  const NodePtr outsider = added(shared, input());
  CHECK(std::get<graph::Pass>(planned(root)).nodes.size() == 2);
}

TEST_CASE("a pass keeps within the samplers") {
  NodePtr total = input();
  for (int term = 0; term < 9; ++term) {
    total = added(total, input());
  }
  Capabilities four;
  four.shader.samplers = 4;
  CHECK(std::get<graph::Pass>(planned(total)).shader->cost.samplers == 10);
  CHECK(std::get<graph::Pass>(planned(total, four)).shader->cost.samplers == 4);
}

TEST_CASE("a sum is split when its fetches or its footprint are too many") {
  Capabilities few_fetches;
  few_fetches.shader.fetches = 16;
  CHECK(std::get<graph::Pass>(planned(summed_down(33))).shader->cost.fetches == 33);
  CHECK(std::holds_alternative<graph::TooLong>(planned(summed_down(33), few_fetches)));
  CHECK(std::holds_alternative<graph::TooLong>(planned(summed_down(33), {.max_texture = 32})));
}

TEST_CASE("a footprint grows by the radius and stops at the edge") {
  const shading::Recipe recipe = std::get<graph::Pass>(planned(summed_down(5))).recipe;
  CHECK(graph::regions_of(recipe, {{4, 8}, {0, 10}})[1].cells == Rect{{4, 8}, {0, 12}});
  CHECK(graph::interior_of(recipe, rect_of(grid.cells())) == Rect{{0, 100}, {2, 98}});
}
