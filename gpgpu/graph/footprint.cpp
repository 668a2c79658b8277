#include "graph/footprint.hpp"

#include <cmath>

namespace gpgpu::graph {
namespace {

using shading::anchor_spacing;

/// What a read asks of one axis of its input.
struct Span {
  Range wanted;
  Count anchor = 0;
  double stretch_start = 0;
};

Range times(Count factor, Range range) {
  return spanning(factor * range.begin, factor * range.last());
}
Range operator+(Range a, Range b) { return {a.begin + b.begin, a.end + b.last()}; }

Span span_of(const shading::Fold &fold, const shading::Coordinate &coordinate,
             const Region &output) {
  const shading::Index &index = coordinate.index;
  const Range outputs = times(index.row, output.cells.y) + times(index.cell, output.cells.x) +
                        times(index.lane, {0, lanes});
  Range terms = times(index.term, fold.terms).shifted(index.offset);
  if (const std::span<const Count> offsets = fold.offsets(coordinate); !offsets.empty()) {
    const auto [least, most] = std::minmax_element(offsets.begin(), offsets.end());
    terms = terms + spanning(*least, *most);
  }
  const Count anchor = index.row * output.anchor.y + index.cell * output.anchor.x;
  if (!coordinate.stretch) {
    return {.wanted = outputs + terms, .anchor = anchor + fold.anchor_shift(coordinate)};
  }
  const auto stretched = [&](Count at) {
    return coordinate.stretch->scale * static_cast<double>(at) + coordinate.stretch->start;
  };
  const auto whole = [](double at) { return static_cast<Count>(std::ceil(at)); };
  const Count near = round_down(whole(stretched(anchor)), anchor_spacing);
  // One more on each side allows for the rounding of whoever made the residues.
  return {.wanted =
              Range{whole(stretched(outputs.begin)) - 1, whole(stretched(outputs.last())) + 2} +
              terms,
          .anchor = near + fold.anchor_shift(coordinate),
          .stretch_start = stretched(anchor) - static_cast<double>(near)};
}

/// An end that no read gets near is moved closer, to keep the shader's numbers small.
Range ends_of(Range wanted, Range read, Count length, std::optional<Border> border) {
  const Range near{std::min(wanted.begin, read.begin), std::max(wanted.end, read.end)};
  const bool reflects_twice =
      border == Border::reflect && !Range{1 - length, 2 * length - 1}.contains(wanted);
  return border == Border::wrap || reflects_twice ? Range{0, length} : near & Range{0, length};
}

Region region_of_input(const shading::Fold &fold, const shading::Read &read, const Region &output,
                       const Grid &input) {
  const Span x = span_of(fold, read.column, output);
  const Span y = span_of(fold, read.row, output);
  const Range columns = touched(x.wanted, input.columns, read.column.border.value_or(Border::edge));
  const Range rows = touched(y.wanted, input.rows, read.row.border.value_or(Border::edge));
  const bool meets_tail = input.missing > 0 && y.wanted.end >= input.rows;
  return {.anchor = {x.anchor / input.columns_per_cell(), y.anchor},
          .cells = {columns.in_groups_of(input.columns_per_cell()), rows},
          .wanted = {x.wanted, y.wanted},
          .ends = {ends_of(x.wanted, columns, input.columns, read.column.border),
                   ends_of(y.wanted, rows, input.rows, read.row.border)},
          .stretch_start = x.stretch_start + y.stretch_start,
          .needs_border = (read.column.border && (meets_tail || columns != x.wanted)) ||
                          (read.row.border && (meets_tail || rows != y.wanted))};
}

/// Takes the output's region down the steps; `of_input` takes it through a read.
template <class OfInput>
std::vector<Region> propagate(const shading::Recipe &recipe, const Region &output,
                              OfInput of_input) {
  std::vector<Region> regions(recipe.steps.size(), output);
  for (std::size_t at = 0; at < regions.size(); ++at) {
    const shading::Step &step = recipe.steps[at];
    const auto *fold = std::get_if<shading::Fold>(&step.action);
    for (std::size_t input = 0; input < step.arguments.size(); ++input) {
      const std::size_t argument = step.arguments[input];
      regions[argument] = fold == nullptr ? regions[at]
                                          : of_input(*fold, fold->kernel->reads[input], regions[at],
                                                     recipe.steps[argument].grid);
    }
  }
  return regions;
}

/// The furthest that `edge` can move towards `limit` while `holds` stays true.
template <class Holds> void stretch_while(Count &edge, Count limit, Holds holds) {
  for (Count good = edge; good != limit;) {
    const Count direction = limit > good ? 1 : -1;
    edge = good + (limit - good + direction) / 2;
    if (holds()) {
      good = edge;
    } else {
      limit = edge - direction;
    }
    edge = good;
  }
}

} // namespace

std::vector<Region> regions_of(const shading::Recipe &recipe, Rect piece) {
  const Point anchor{round_down(piece.x.begin, anchor_spacing),
                     round_down(piece.y.begin, anchor_spacing)};
  return propagate(recipe, {.anchor = anchor, .cells = piece}, region_of_input);
}

std::vector<Point> reach_of_a_fragment(const shading::Recipe &recipe) {
  const auto widest = [](const shading::Fold &fold, const shading::Read &read, const Region &output,
                         const Grid &input) {
    const auto length = [&](const shading::Coordinate &coordinate, Count whole) {
      const Count wanted = span_of(fold, coordinate, output).wanted.size();
      return coordinate.border == Border::wrap ? whole : wanted + (coordinate.stretch ? 1 : 0);
    };
    // The columns may start anywhere within a cell.
    const Count per_cell = input.columns_per_cell();
    const Point cells{ceil_div(length(read.column, input.columns) + per_cell - 1, per_cell),
                      length(read.row, input.rows)};
    return Region{.anchor = {}, .cells = rect_of(cells) & rect_of(input.cells())};
  };
  const Rect block = rect_of(recipe.block()) & rect_of(recipe.steps[0].grid.cells());
  std::vector<Point> sizes;
  for (const Region &region : propagate(recipe, {.anchor = {}, .cells = block}, widest)) {
    sizes.push_back(region.cells.size());
  }
  return sizes;
}

Rect interior_of(const shading::Recipe &recipe, Rect piece) {
  const Rect all = piece.in_groups_of(recipe.block());
  Rect blocks = all;
  const auto cells = [&] { return blocks.scaled(recipe.block()) & piece; };
  const auto is_inside = [&] {
    const std::vector<Region> regions = regions_of(recipe, cells());
    return std::none_of(regions.begin(), regions.end(),
                        [](const Region &region) { return region.needs_border; });
  };
  if (is_inside()) {
    return piece;
  }
  const Point middle{(all.x.begin + all.x.last()) / 2, (all.y.begin + all.y.last()) / 2};
  blocks = {{middle.x, middle.x + 1}, {middle.y, middle.y + 1}};
  if (!is_inside()) {
    return {};
  }
  stretch_while(blocks.x.begin, all.x.begin, is_inside);
  stretch_while(blocks.x.end, all.x.end, is_inside);
  stretch_while(blocks.y.begin, all.y.begin, is_inside);
  stretch_while(blocks.y.end, all.y.end, is_inside);
  return cells();
}

} // namespace gpgpu::graph
