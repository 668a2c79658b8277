#include "core/finally.hpp"
#include "ops/value.hpp"
#include "storage/transfer.hpp"

#include <gpgpu/inspect.hpp>

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace gpgpu {
namespace {

using Stored = Explanation::Stored;

constexpr std::size_t kept_at_each_end = 100;

std::string storage_of(const storage::Tiles &tiles) {
  static const std::map<const Format *, std::string_view> meanings{
      {&formats::floats, "RGBA32F, 4 floats to a texel"},
      {&formats::packed_floats, "RGBA8, a float's bytes in each texel"},
      {&formats::bytes, "RGBA8, 4 levels to a texel"},
      {&formats::texels, "RGBA8, a pixel to a texel"},
      {&formats::wide_bytes, "RGBA32UI, 16 levels to a texel"},
      {&formats::fixed, "RGBA8, 16-bit fixed point in pairs of texels"},
      {&formats::wide_fixed, "RGBA32UI, 8 16-bit fixed-point numbers to a texel"}};
  const std::vector<Rect> all = tiles.all();
  const Point size = tiles.format().texels(all[0]).size();
  return fmt::format("{} {} x {} {}",
                     all.size() == 1 ? "1 texture of"
                                     : fmt::format("{} tiles of up to", all.size()),
                     size.x, size.y, meanings.at(&tiles.format()));
}

/// Keeps about `most` elements, on a lattice that is finer along a short side.
void take_sample(const storage::Tiles &tiles, Count most, Stored &stored) {
  const Grid &grid = tiles.grid();
  const double excess = static_cast<double>(grid.size()) / static_cast<double>(most);
  const auto even = static_cast<Count>(std::ceil(std::sqrt(excess)));
  stored.row_step = std::max(std::min(even, ceil_div(grid.rows, 32)), ceil_div(grid.rows, 1024));
  stored.column_step =
      std::max(std::min(even, ceil_div(grid.columns, 32)), ceil_div(grid.columns, 1024));
  const Count rows = ceil_div(grid.rows, stored.row_step);
  stored.sample_shape = {rows, ceil_div(grid.columns, stored.column_step), grid.channels};
  std::vector<float> lines(static_cast<std::size_t>(rows * grid.columns * grid.channels));
  read_floats(tiles.rows(0, stored.row_step, rows), lines);
  for (Count row = 0; row < rows; ++row) {
    for (Count column = 0; column < grid.columns; column += stored.column_step) {
      const auto first = lines.begin() + (row * grid.columns + column) * grid.channels;
      const bool exists =
          (row * stored.row_step * grid.columns + column) * grid.channels < grid.size();
      stored.sample.insert(stored.sample.end(), first, first + grid.channels);
      stored.sample.back() = exists ? stored.sample.back() : NAN;
    }
  }
}

class Recorder {
public:
  explicit Recorder(Explanation &explanation) : explanation_(explanation) {}

  void add(const graph::Record &record) {
    Explanation::Pass pass;
    pass.number = ++explanation_.pass_count;
    pass.operations = record.operations;
    pass.cut = record.cut;
    for (const graph::NodePtr &input : record.inputs) {
      pass.inputs.push_back(stored(input, ""));
    }
    known_.erase(record.output);
    pass.output = stored(record.output, fmt::format("result {}", pass.number));
    pass.glsl = record.shader->fragment;
    pass.targets = record.targets;
    pass.draws = record.draws;
    explanation_.compile += pass.compile = record.compile;
    explanation_.draw += pass.draw = record.draw;
    std::vector<Explanation::Pass> &passes = explanation_.passes;
    passes.push_back(std::move(pass));
    if (passes.size() > 2 * kept_at_each_end) {
      passes.erase(passes.begin() + kept_at_each_end);
    }
    std::erase_if(known_, [](const auto &entry) { return entry.first.expired(); });
  }

  /// An array that no pass has drawn is named as an input.
  std::shared_ptr<const Stored> stored(const graph::NodePtr &node, const std::string &name) {
    std::shared_ptr<const Stored> &known = known_[node];
    if (!known) {
      const storage::Tiles &tiles = *node->as<storage::Tiles>();
      const Grid &grid = tiles.grid();
      Stored fresh;
      fresh.name = name.empty() ? fmt::format("input {}", ++inputs_) : name;
      fresh.shape = grid.has_pixels() ? Shape{grid.rows, grid.columns, grid.channels}
                                      : Shape{grid.rows, grid.columns};
      fresh.storage = storage_of(tiles);
      fresh.holds_levels = tiles.format().bytes_per_cell() == lanes;
      explanation_.upload += fresh.upload = node->upload_time();
      take_sample(tiles, std::max<Count>(4'000'000 / (explanation_.pass_count + 3), 20'000), fresh);
      known = std::make_shared<Stored>(std::move(fresh));
    }
    return known;
  }

private:
  Explanation &explanation_;
  std::map<std::weak_ptr<graph::Node>, std::shared_ptr<const Stored>, std::owner_less<>> known_;
  int inputs_ = 0;
};

Explanation explained(ops::Engine &engine, const std::function<Array()> &work) {
  Explanation explanation;
  const DeviceInfo device = engine.info();
  explanation.device = fmt::format("{}, {}", device.name, device.dialect);
  Recorder recorder(explanation);
  engine.observe([&](const graph::Record &record) { recorder.add(record); });
  const Finally unobserved([&] { engine.observe({}); });
  const Array result = work().eval();
  explanation.title = "An array of shape " + to_string(result.shape());
  if (result.size() > 0) {
    recorder.stored(result.value().node, "");
  }
  const bool is_bytes = result.value().node->precision() == Precision::byte;
  std::vector<std::uint8_t> levels(is_bytes ? result.size() : 0);
  std::vector<float> values(is_bytes ? 0 : result.size() * (result.is_complex() ? 2 : 1));
  const Stopwatch watch;
  is_bytes ? engine.download(result.value().node, levels) : result.read(values);
  explanation.read_back = watch.elapsed();
  return explanation;
}

} // namespace

Explanation explain(const Array &x) {
  return explained(*x.value().engine, [&] { return x; });
}

Explanation explain(const Context &gpu, const std::function<Array()> &work) {
  return explained(*gpu.engine(), work);
}

} // namespace gpgpu
