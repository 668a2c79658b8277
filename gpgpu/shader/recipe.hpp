#pragma once

#include "core/format.hpp"
#include "shader/kernel.hpp"
#include "shader/library.hpp"

#include <memory>
#include <span>
#include <variant>

namespace gpgpu::shading {

/// Reads a stored array.
struct Load {
  const Format *format = nullptr;
  bool from_buffer = false;
};

/// The same value everywhere.
struct Constant {
  float value = 0;
};

struct Apply {
  std::shared_ptr<const Function> function;
};

/// Combines some of a kernel's terms.
struct Fold {
  std::shared_ptr<const Kernel> kernel;
  Range terms{0, 1};

  [[nodiscard]] bool is_view() const { return terms.size() == 1 && !kernel->loops; }
  /// Where the first term reads for the first output.
  [[nodiscard]] Count start(const Index &index) const {
    return index.offset + index.term * terms.begin;
  }
  /// The part of `start` that moves the input's anchor. The rest is written into the shader.
  [[nodiscard]] Count anchor_shift(const Coordinate &coordinate) const {
    const Count whole = start(coordinate.index);
    return coordinate.starts_anywhere ? whole
                                      : round_down(whole + anchor_spacing / 2, anchor_spacing);
  }
  /// The offsets of these terms.
  [[nodiscard]] std::span<const Count> offsets(const Coordinate &coordinate) const {
    const std::span<const Count> all = coordinate.offsets;
    return all.empty() ? all : all.subspan(terms.begin, terms.size());
  }
  /// The terms, counted from the first, in groups of equal weight; without weights, one by one.
  [[nodiscard]] std::vector<std::vector<Count>> groups() const;
};

struct Step {
  std::variant<Load, Constant, Apply, Fold> action;
  Grid grid;
  /// Later steps. Each argument of a `Fold` is reached through it alone.
  std::vector<std::size_t> arguments{};

  /// Its constant; or 1, for `Generator::sealed`, and then its distinct weights.
  [[nodiscard]] std::vector<float> numbers() const;
};

/// One fused pass. The first step gives its result.
struct Recipe {
  std::vector<Step> steps;
  const Format *output = nullptr;
  /// Each fragment draws this many rows, each to a target of its own.
  int rows = 1;

  /// The cells that one fragment draws.
  [[nodiscard]] Point block() const { return {output->cells_per_texel, rows}; }
  /// The one step that combines several terms, or null.
  [[nodiscard]] const Fold *sum() const;
  /// Whether one lane of the result can be computed without the others.
  [[nodiscard]] bool is_lanewise() const;
  /// The uniform `numbers`: those of each step in turn.
  [[nodiscard]] std::vector<float> numbers() const;
  /// Equal for recipes that give the same shader.
  [[nodiscard]] std::string signature() const;
};

/// Whether a shader applies the border rules. The interior of a large array is drawn without them.
enum class Borders { checked, ignored };

/// Writes the recipe's shader. Besides `numbers`, its uniforms are named after the step n they
/// serve, and count from that step's anchor:
///
///     input<n>, window<n>   a Load's texture; see Writer::load
///     ends<n>               the first and last column, then row, of a Fold's argument
///     tail<n>               the column and row of the last element of a folded vector
///     stretch<n>            a Stretch's scale and start
///     terms                 the number of terms of a loop
Shader generate(const Recipe &recipe, Borders borders, const Library &library);

} // namespace gpgpu::shading
