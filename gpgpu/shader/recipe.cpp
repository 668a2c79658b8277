#include "shader/recipe.hpp"

#include "core/overloaded.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace gpgpu::shading {
namespace {

std::string signature_of(const Fold &fold, const Coordinate &coordinate) {
  const Index &index = coordinate.index;
  const Count start = fold.start(index) - fold.anchor_shift(coordinate);
  return fmt::format("[{} {} {} {} {} {} {} {}]", index.row, index.cell, index.lane, index.term,
                     start, coordinate.border ? name_of(*coordinate.border) : "",
                     coordinate.stretch ? coordinate.stretch->residues + 1 : 0,
                     fmt::join(fold.offsets(coordinate), " "));
}

std::string signature_of(const Fold &fold) {
  const Kernel &kernel = *fold.kernel;
  std::string text =
      fmt::format("{};{};{};{};{};{};{}", kernel.name, kernel.identity, kernel.term, kernel.combine,
                  kernel.of_all_terms, kernel.fill, kernel.weights.empty());
  if (!kernel.loops) {
    for (const std::vector<Count> &group : fold.groups()) {
      fmt::format_to(std::back_inserter(text), "({})", fmt::join(group, " "));
    }
  }
  for (const Read &read : kernel.reads) {
    text += signature_of(fold, read.row) + signature_of(fold, read.column);
    fmt::format_to(std::back_inserter(text), "[{} {} {}]", read.channel.lane, read.channel.term,
                   fold.start(read.channel));
  }
  return text;
}

} // namespace

std::vector<std::vector<Count>> Fold::groups() const {
  std::vector<std::vector<Count>> groups;
  for (Count term = 0; term < terms.size(); ++term) {
    const auto same = std::find_if(groups.begin(), groups.end(), [&](const auto &group) {
      return !kernel->weights.empty() &&
             kernel->weights[terms.begin + group[0]] == kernel->weights[terms.begin + term];
    });
    (same == groups.end() ? groups.emplace_back() : *same).push_back(term);
  }
  return groups;
}

const Fold *Recipe::sum() const {
  for (const Step &step : steps) {
    if (const auto *fold = std::get_if<Fold>(&step.action); fold != nullptr && !fold->is_view()) {
      return fold;
    }
  }
  return nullptr;
}

bool Recipe::is_lanewise() const {
  return std::all_of(steps.begin(), steps.end(), [](const Step &step) {
    return std::visit(Overloaded{[](const Apply &apply) { return apply.function->is_lanewise; },
                                 [](const Fold &fold) { return fold.kernel->is_lanewise(); },
                                 [](const auto &) { return true; }},
                      step.action);
  });
}

std::vector<float> Step::numbers() const {
  if (const auto *constant = std::get_if<Constant>(&action)) {
    return {constant->value};
  }
  if (std::holds_alternative<Load>(action)) {
    return {};
  }
  std::vector<float> weights{1};
  const auto *fold = std::get_if<Fold>(&action);
  if (fold != nullptr && !fold->kernel->weights.empty()) {
    for (const std::vector<Count> &group : fold->groups()) {
      weights.push_back(fold->kernel->weights[fold->terms.begin + group[0]]);
    }
  }
  return weights;
}

std::vector<float> Recipe::numbers() const {
  std::vector<float> all;
  for (const Step &step : steps) {
    const std::vector<float> own = step.numbers();
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::string Recipe::signature() const {
  std::string text = fmt::format("{} {}", output->name, rows);
  const Overloaded describe{
      [](const Load &load) { return fmt::format("{} {}", load.format->name, load.from_buffer); },
      [](const Constant &) { return std::string("constant"); },
      [](const Apply &apply) {
        return fmt::format("{};{};{}", apply.function->name, apply.function->glsl,
                           fmt::join(apply.function->parameters, " "));
      },
      [](const Fold &fold) { return signature_of(fold); }};
  for (const Step &step : steps) {
    fmt::format_to(std::back_inserter(text), "\n{} {} {} {}", std::visit(describe, step.action),
                   step.grid.has_pixels(), step.grid.missing > 0, fmt::join(step.arguments, " "));
  }
  return text;
}

} // namespace gpgpu::shading
