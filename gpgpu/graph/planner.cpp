#include "graph/planner.hpp"

#include "graph/footprint.hpp"
#include "graph/unfit.hpp"

#include <algorithm>
#include <bit>
#include <deque>

namespace gpgpu::graph {
namespace {

/// This keeps a loop far from llvmpipe's cap, and the rounding error of its running total small.
constexpr Count most_looped_terms = 1024;
/// With one float to a texel, a longer loop walks through more rows than a cache holds.
constexpr Count most_looped_packed_terms = 128;
/// Cells times terms from which more rows per fragment, or a second program, repay their compile.
constexpr Count work_worth_rows = Count{1} << 18;
constexpr Count work_worth_a_program = Count{1} << 20;

/// Collects the steps of a pass. A scope is the set of steps that are computed at the same places:
/// the output's own, or those behind one read of a kernel. A node joins when all its consumers are
/// in one scope, and is otherwise loaded.
class Fusion {
public:
  /// At most `budget` nodes join.
  Fusion(const NodePtr &root, int budget, const Capabilities &capabilities)
      : capabilities_(capabilities), budget_(budget) {
    pass_.recipe.output = &capabilities.format_for(root->precision());
    scopes_.push_back({.first = add_step(root), .allowance = budget, .in_loop = false});
    for (; !scopes_.empty(); scopes_.pop_front()) {
      fill(scopes_.front());
    }
  }

  [[nodiscard]] int joined() const { return joined_; }
  Pass &pass() { return pass_; }

private:
  struct Scope {
    std::size_t first;
    int allowance;
    bool in_loop;
  };

  struct Candidate {
    std::size_t step;
    int uses;
  };

  std::size_t add_step(const NodePtr &node) {
    pass_.nodes.push_back(node);
    pass_.cuts.emplace_back();
    pass_.recipe.steps.push_back({.action = shading::Load{}, .grid = node->grid()});
    return pass_.nodes.size() - 1;
  }

  /// Deeper nodes go first, so that every consumer of a node has been seen before it is.
  void fill(Scope scope) {
    std::vector<Candidate> open{{scope.first, 1}};
    while (!open.empty()) {
      const auto deepest =
          std::max_element(open.begin(), open.end(), [&](Candidate a, Candidate b) {
            return pass_.nodes[a.step]->depth() < pass_.nodes[b.step]->depth();
          });
      const Candidate next = *deepest;
      open.erase(deepest);
      const NodePtr node = pass_.nodes[next.step];
      if (const auto *constant = node->as<shading::Constant>()) {
        pass_.recipe.steps[next.step].action = *constant;
      } else if (const std::string_view cut =
                     next.step == 0 ? "" : obstacle(*node, next.uses, scope);
                 cut.empty()) {
        join(next.step, scope, open);
      } else {
        pass_.cuts[next.step] = cut;
        const Format &format = capabilities_.format_for(node->precision());
        pass_.recipe.steps[next.step].action =
            shading::Load{&format, scope.in_loop && capabilities_.buffer_textures};
      }
    }
  }

  /// Why `node` cannot join; empty if it can.
  [[nodiscard]] std::string_view obstacle(const Node &node, int uses, const Scope &scope) const {
    const auto *fold = node.as<shading::Fold>();
    if (fold == nullptr && node.as<shading::Apply>() == nullptr) {
      return "code that may read anywhere takes a pass of its own";
    }
    // Whatever is wanted a second time is stored, or a loop would recompute an ever longer chain.
    if (uses < node.consumers() || (node.was_fused() && !pass_.nodes[0]->was_fused())) {
      return "its result is used in more than one place, so it is stored once";
    }
    if (joined_ >= budget_) {
      return "the next pass would be longer than the device or the options allow";
    }
    if (scope.allowance == 0) {
      return "the next step reads its elements many times, or in another order";
    }
    const bool is_second_sum =
        fold != nullptr && !fold->is_view() && (scope.first != 0 || pass_.recipe.sum() != nullptr);
    return is_second_sum ? "a pass combines neighbours only once, and the next pass does so too"
                         : "";
  }

  void join(std::size_t step, Scope &scope, std::vector<Candidate> &open) {
    ++joined_;
    --scope.allowance;
    const NodePtr node = pass_.nodes[step];
    std::vector<std::size_t> arguments;
    if (const auto *fold = node->as<shading::Fold>()) {
      pass_.recipe.steps[step].action = *fold;
      for (const NodePtr &input : node->inputs()) {
        const int absorbs = fold->kernel->reads[arguments.size()].absorbs;
        arguments.push_back(add_step(input));
        scopes_.push_back(
            {arguments.back(), std::min(absorbs, scope.allowance), fold->kernel->loops});
      }
    } else {
      pass_.recipe.steps[step].action = *node->as<shading::Apply>();
      for (const NodePtr &input : node->inputs()) {
        auto known = std::find_if(open.begin(), open.end(), [&](Candidate other) {
          return pass_.nodes[other.step] == input;
        });
        if (known == open.end()) {
          known = open.insert(known, {add_step(input), 0});
        }
        ++known->uses;
        arguments.push_back(known->step);
      }
    }
    pass_.recipe.steps[step].arguments = std::move(arguments);
  }

  const Capabilities &capabilities_;
  int budget_;
  int joined_ = 0;
  Pass pass_;
  std::deque<Scope> scopes_;
};

Count work_of(const shading::Recipe &recipe) {
  const Count terms = recipe.sum() != nullptr ? recipe.sum()->terms.size() : 1;
  return rect_of(recipe.steps[0].grid.cells()).area() * terms;
}

int most_rows(const shading::Recipe &recipe, const Capabilities &capabilities) {
  const shading::Fold *sum = recipe.sum();
  if (sum == nullptr || work_of(recipe) < work_worth_rows) {
    return 1;
  }
  const auto rows =
      std::min<Count>({capabilities.targets, sum->kernel->shared_rows, recipe.steps[0].grid.rows});
  return static_cast<int>(std::bit_floor(static_cast<std::uint64_t>(rows)));
}

bool windows_fit(const shading::Recipe &recipe, const Capabilities &capabilities) {
  const std::vector<Point> reach = reach_of_a_fragment(recipe);
  for (std::size_t step = 0; step < reach.size(); ++step) {
    const auto *load = std::get_if<shading::Load>(&recipe.steps[step].action);
    if (load != nullptr && storage::window_load(reach[step], *load->format, capabilities) > 1) {
      return false;
    }
  }
  return true;
}

/// Gives the pass its rows and its shaders, unless it is too much for the device.
bool complete(Pass &pass, const Capabilities &capabilities, Shaders &shaders) {
  shading::Recipe &recipe = pass.recipe;
  for (recipe.rows = most_rows(recipe, capabilities); recipe.rows > 0; recipe.rows /= 2) {
    if (!windows_fit(recipe, capabilities)) {
      continue;
    }
    pass.shader = shaders.of(recipe, shading::Borders::checked);
    if (!pass.shader->cost.within(capabilities.shader) ||
        (capabilities.loops == Loops::none && pass.shader->has_loops())) {
      continue;
    }
    if (recipe.sum() != nullptr && work_of(recipe) >= work_worth_a_program) {
      const Shaders::Pointer interior = shaders.of(recipe, shading::Borders::ignored);
      if (interior->cost.work() * 115 < pass.shader->cost.work() * 100) {
        pass.interior_shader = interior;
      }
    }
    return true;
  }
  return false;
}

bool has_too_many_terms(const NodePtr &node, const Capabilities &capabilities) {
  const auto *fold = node->as<shading::Fold>();
  const Count looped = capabilities.float_textures ? most_looped_terms : most_looped_packed_terms;
  return fold != nullptr &&
         fold->terms.size() > (fold->kernel->loops ? looped : shading::most_unrolled_terms);
}

} // namespace

std::variant<Pass, TooLong> plan(const NodePtr &root, const Capabilities &capabilities,
                                 Shaders &shaders, bool fuse) {
  for (int budget = fuse ? shading::Kernel::absorbs_all : 1;;) {
    Fusion fusion(root, budget, capabilities);
    Pass &pass = fusion.pass();
    if (const auto sum = std::find_if(
            pass.nodes.begin(), pass.nodes.end(),
            [&](const NodePtr &node) { return has_too_many_terms(node, capabilities); });
        sum != pass.nodes.end()) {
      return TooLong{*sum};
    }
    if (complete(pass, capabilities, shaders)) {
      return std::move(pass);
    }
    if (fusion.joined() <= 1) {
      break;
    }
    budget = fusion.joined() * 3 / 4;
  }
  const auto *fold = root->as<shading::Fold>();
  if (fold != nullptr && fold->terms.size() > 1 && fold->kernel->of_all_terms.empty()) {
    return TooLong{root};
  }
  throw Unfit(root->name(),
              fmt::format("this is too much for one pass of the device, which has {}, and textures "
                          "of {} texels a side",
                          to_string(capabilities.shader), capabilities.texture_side()));
}

void split(Node &sum) {
  const shading::Fold whole = *sum.as<shading::Fold>();
  // At a power of two the halves start alike within cells, and so share a program.
  const auto first = std::bit_floor(static_cast<std::uint64_t>(whole.terms.size() - 1));
  const Count middle = whole.terms.begin + static_cast<Count>(first);
  const auto part = [&](Range terms) {
    return std::make_shared<Node>(sum.grid(), Precision::full, shading::Fold{whole.kernel, terms},
                                  sum.inputs(), sum.bounds());
  };
  const shading::Function combine{
      .name = whole.kernel->name, .glsl = whole.kernel->combine, .is_lanewise = true};
  sum.become(shading::Apply{std::make_shared<shading::Function>(combine)},
             {part({whole.terms.begin, middle}), part({middle, whole.terms.end})});
}

} // namespace gpgpu::graph
