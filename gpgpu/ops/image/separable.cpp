#include "ops/image/separable.hpp"

#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <cmath>

namespace gpgpu::ops {
namespace {

using shading::each_term;
using shading::Index;

/// Beyond this, a loop over a table of weights saves passes and compiles.
constexpr Count most_unrolled_taps = 256;
constexpr Count huge_picture = Count{1} << 24;
/// So few taps cost less in one pass than in two.
constexpr Count most_taps_at_once = 16;

/// A row for each set of weights, which ends in the residue that a `Stretch` needs.
NodePtr table_of(Engine &engine, const Taps &taps) {
  const Count rows = std::ssize(taps.weights) / taps.count;
  std::vector<float> table;
  for (Count output = 0; output < rows; ++output) {
    const auto weights = taps.weights.begin() + output * taps.count;
    table.insert(table.end(), weights, weights + taps.count);
    table.push_back(shading::Stretch::residue_of(taps.first(output)));
  }
  return engine.upload({rows, taps.count + 1}, Precision::full, std::as_bytes(std::span(table)),
                       {-1, 2});
}

bool changes(const Taps &taps, Count length) {
  return taps.count > 1 || taps.outputs != length || taps.weights[0] != 1;
}

class Filtering {
public:
  Filtering(Engine &engine, std::string_view name, Border border)
      : engine_(engine), name_(name), border_(border) {}

  /// `absorbs` steps before it are computed at each tap.
  [[nodiscard]] NodePtr along(Direction direction, const NodePtr &input, const Taps &taps,
                              Precision precision, int absorbs) const {
    // The cells of one fragment may lie further apart than a texture is wide; rows never do.
    const Count texture =
        engine_.capabilities().texture_cells().x * input->grid().columns_per_cell();
    if (direction == Direction::across && 4 * lanes * taps.step > static_cast<double>(texture) &&
        taps.step > 1) {
      return transposed(engine_,
                        pass(Direction::down, transposed(engine_, input), taps, precision, 0));
    }
    return pass(direction, input, taps, precision, absorbs);
  }

private:
  [[nodiscard]] NodePtr pass(Direction direction, const NodePtr &input, const Taps &taps,
                             Precision precision, int absorbs) const {
    const bool down = direction == Direction::down;
    Grid grid = input->grid();
    (down ? grid.rows : grid.columns) = taps.outputs;
    shading::Read source{.row = {shading::same_row},
                         .column = {shading::same_column(grid)},
                         .channel = shading::same_channel(grid),
                         .absorbs = absorbs};
    shading::Coordinate &moving = down ? source.row : source.column;
    const Index output = moving.index;
    moving.border = border_;
    const Bounds bounds = bounds_of_filter(input->bounds(), taps.weights, taps.count,
                                           engine_.capabilities().precision_bits);
    shading::Kernel kernel{.name = std::string(name_),
                           .reads = {},
                           .loops = taps.count > (grid.rows * grid.columns > huge_picture
                                                      ? shading::most_unrolled_terms
                                                      : most_unrolled_taps) &&
                                    engine_.capabilities().loops == Loops::any};
    const Count step = taps.outputs == 1 ? 1 : static_cast<Count>(taps.step);
    if (taps.shares_weights()) {
      moving.index = output.scaled(step) + Index{.term = 1, .offset = taps.first(0)};
    } else {
      moving.index = output + each_term;
      moving.stretch = {.scale = taps.step, .start = taps.start, .residues = 2};
    }
    kernel.reads = {source};
    if (taps.shares_weights() && !kernel.loops) {
      kernel.weights = taps.weights;
      // A GPU's texture cache does this sharing by itself, without the cost of merging targets.
      kernel.shared_rows = down && engine_.capabilities().software && taps.count > 2 * step ? 8 : 1;
      return fold(engine_, grid, std::move(kernel), taps.count, {input}, precision, bounds);
    }
    std::vector<NodePtr> inputs{input, table_of(engine_, taps)};
    kernel.term = "weighted(a, b)";
    kernel.reads.push_back({.row = {moving.stretch ? output : Index{}}, .column = {each_term}});
    if (moving.stretch) {
      kernel.reads.push_back({.row = {output}, .column = {{.offset = taps.count}}});
      inputs.push_back(inputs.back());
    }
    return fold(engine_, grid, std::move(kernel), taps.count, std::move(inputs), precision, bounds);
  }

  Engine &engine_;
  std::string_view name_;
  Border border_;
};

NodePtr in_one_pass(const Source &source, const Taps &down, const Taps &across) {
  Stencil stencil{.step = {static_cast<Count>(across.step), static_cast<Count>(down.step)},
                  .outputs = Point{across.outputs, down.outputs}};
  for (Count y = 0; y < down.count; ++y) {
    for (Count x = 0; x < across.count; ++x) {
      stencil.taps.push_back({across.first(0) + x, down.first(0) + y});
      stencil.weights.push_back(down.weights[y] * across.weights[x]);
    }
  }
  return weighted_sum(source, stencil);
}

} // namespace

Count Taps::first(Count output) const {
  return static_cast<Count>(std::ceil(step * static_cast<double>(output) + start));
}

Taps centred(std::vector<float> weights, Count length) {
  const Count count = std::ssize(weights);
  const Count first = -(count / 2);
  return {.outputs = length,
          .start = static_cast<double>(first),
          .count = count,
          .weights = std::move(weights)};
}

NodePtr separable(const Source &source, const Taps &down, const Taps &across) {
  Engine &engine = source.engine;
  const bool has_floats = engine.capabilities().float_work;
  const bool mixes = down.count > 1 || across.count > 1;
  if (has_floats && down.count > 1 && across.count > 1 &&
      down.count * across.count <= most_taps_at_once && down.shares_weights() &&
      across.shares_weights()) {
    return in_one_pass(source, down, across);
  }
  NodePtr node = source.node;
  const Precision last = mixes ? Precision::full : node->precision();
  const bool goes_across = changes(across, node->grid().columns);
  const Filtering filtering(engine, source.operation, source.border);
  int absorbs = source.absorbs;
  if (changes(down, node->grid().rows)) {
    const bool is_short = mixes && goes_across && source.is_from_bytes && has_floats;
    const bool is_weighted = node->precision() != Precision::byte;
    node = filtering.along(Direction::down, node, down,
                           is_short && !is_weighted ? Precision::fixed : last,
                           std::exchange(absorbs, 0));
    if (is_short && is_weighted) {
      // Colours weighted by a small alpha need finer steps, which their square roots have.
      const Bounds bounds = node->bounds();
      node = ops::apply(engine, node->grid(), {"root", "sign(a) * sqrt(abs(a))"}, {node},
                        Precision::fixed, bounds);
      node = ops::apply(engine, node->grid(), {"square", "a * abs(a)"}, {node}, Precision::full,
                        bounds);
      absorbs = 1;
    }
  }
  return goes_across ? filtering.along(Direction::across, node, across, last, absorbs) : node;
}

} // namespace gpgpu::ops
