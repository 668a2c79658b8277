#include "ops/image/separable.hpp"

#include "core/fail.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <cmath>

namespace gpgpu::ops {
namespace {

using shader::each_term;
using shader::Index;

enum class Direction { down, across };

/// Beyond this, a loop over a table of weights saves passes and compiles.
constexpr Count most_unrolled_taps = 256;

/// A row for each set of weights, which ends in the residue that a `Stretch` needs.
NodePtr table_of(Engine &engine, const Taps &taps) {
  const Count rows = std::ssize(taps.weights) / taps.count;
  std::vector<float> table;
  for (Count output = 0; output < rows; ++output) {
    const auto weights = taps.weights.begin() + output * taps.count;
    table.insert(table.end(), weights, weights + taps.count);
    table.push_back(shader::Stretch::residue_of(taps.first(output)));
  }
  return engine.upload({rows, taps.count + 1}, Precision::full, std::as_bytes(std::span(table)),
                       {-1, 2});
}

bool changes(const Taps &taps, Count length) { return taps.count > 1 || taps.outputs != length; }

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
    shader::Read source{.row = {shader::same_row},
                        .column = {shader::same_column(grid)},
                        .channel = shader::same_channel(grid),
                        .absorbs = absorbs};
    shader::Coordinate &moving = down ? source.row : source.column;
    const Index output = moving.index;
    moving.border = border_;
    const Bounds bounds = bounds_of_filter(input->bounds(), taps.weights, taps.count,
                                           engine_.capabilities().precision_bits);
    shader::Kernel kernel{.name = std::string(name_),
                          .reads = {},
                          .loops = taps.count > most_unrolled_taps &&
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
      kernel.shares_rows = down && engine_.capabilities().software && taps.count > 2 * step;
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

} // namespace

Count Taps::first(Count output) const {
  return static_cast<Count>(std::ceil(step * static_cast<double>(output) + start));
}

void expect_image(std::string_view operation, const Array &x) {
  expect_real(operation, x);
  if (!is_picture_shape(x.shape()) || x.size() == 0) {
    fail("{}: expected height x width, perhaps x 1 to 4 channels, and not empty, got shape {}",
         operation, x.shape());
  }
}

Array separable(std::string_view operation, const Array &x, const Taps &down, const Taps &across,
                Border border) {
  const Value &value = x.value();
  Engine &engine = *value.engine;
  std::array taps{down, across};
  NodePtr node = natural(value);
  if (border == Border::wrap && !fits_one_texture(value)) {
    node = wrapped_around(value, {-down.first(0), -across.first(0)}).node;
    taps[0].start = taps[1].start = 0;
    border = Border::edge;
  }
  // Four columns to a cell take four times the border rules, and positions four times as large.
  const bool spreads_grey = !engine.capabilities().float_work && !node->grid().has_pixels();
  if (spreads_grey) {
    node = first_channel(engine, operation, node, 2);
  }
  const bool mixes = down.count > 1 || across.count > 1;
  const bool weighs_alpha = value.has_alpha() && mixes;
  if (weighs_alpha) {
    node = premultiplied(engine, node);
  }
  const Precision last = mixes ? Precision::full : node->precision();
  const bool goes_across = changes(across, x.shape()[1]);
  const Filtering filtering(engine, operation, border);
  int absorbs = weighs_alpha ? 1 : 0;
  if (changes(down, x.shape()[0])) {
    const bool is_short = mixes && goes_across && node->precision() == Precision::byte &&
                          engine.capabilities().float_work;
    node = filtering.along(Direction::down, node, taps[0], is_short ? Precision::fixed : last,
                           std::exchange(absorbs, 0));
  }
  if (goes_across) {
    node = filtering.along(Direction::across, node, taps[1], last, absorbs);
  }
  if (spreads_grey) {
    node = first_channel(engine, operation, node, 1);
  }
  Value result = value;
  result.shape = x.shape().axes() == 2 ? Shape{down.outputs, across.outputs}
                                       : Shape{down.outputs, across.outputs, x.shape()[2]};
  result.node = weighs_alpha ? unpremultiplied(engine, node) : node;
  return Array(std::move(result));
}

} // namespace gpgpu::ops
