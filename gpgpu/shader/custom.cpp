#include "shader/custom.hpp"

#include "shader/writer.hpp"

#include <fmt/ranges.h>

namespace gpgpu::shading {
namespace {

const Format &format_of(const Step &step) { return *std::get<Load>(step.action).format; }

void define_accessors(Writer &writer, std::size_t n, const Step &input, bool sweeps) {
  const Load &source = std::get<Load>(input.action);
  const std::string origin = writer.uniform("ivec4", fmt::format("origin{}", n));
  const auto row = [&] { return writer.whole(fmt::format("float(row - {}.y)", origin)); };

  const auto discard_unless_held = [&](const Place &wanted) {
    if (sweeps) {
      writer.line(fmt::format("if (within(vec4({1}), {0}.xy).x * within(vec4({2}), {0}.zw).x < 0.5 "
                              "&& !IS_PROVING) discard;",
                              writer.uniform("vec4", fmt::format("held{}", n)), wanted.cell.text(),
                              wanted.row.text()));
    }
  };

  writer.open(fmt::format("vec4 cell_of{}(int row, int cell)", n));
  const Place place{writer.whole(fmt::format("float(cell - {}.x)", origin)), row()};
  discard_unless_held(place);
  writer.line(fmt::format("return {};", writer.load(n, source, place)));
  writer.close();

  writer.open(fmt::format("float element_of{}(int row, int column, int channel)", n));
  const int per_cell = input.grid.columns_per_cell();
  Division at = writer.divide(
      writer.whole(fmt::format("float(column - {} * {}.x)", per_cell, origin)), per_cell);
  if (input.grid.has_pixels()) {
    at.remainder = writer.whole("float(channel)");
  }
  const Place wanted{at.quotient, row()};
  discard_unless_held(wanted);
  writer.line(fmt::format("return {};", writer.load_lane(n, source, wanted, at.remainder)));
  writer.close();
}

/// Padding lanes repeat the last element, so that the code sees only positions that exist.
std::string element_in_lane(const Grid &grid, std::string_view lane) {
  if (grid.has_pixels()) {
    return fmt::format("element(row, cell, index_edge({}, {}))", lane, grid.channels);
  }
  return fmt::format("element(row, index_edge({} * cell + {}, extent.z), 0)", lanes, lane);
}

std::string result(Writer &writer, const CustomRecipe &recipe) {
  const Grid &grid = recipe.output.grid;
  const Format &format = format_of(recipe.output);
  if (recipe.code->whole_pixels) {
    return "pixel(row, cell)";
  }
  if (format.texels_per_cell == lanes) {
    const std::string lane = fmt::format("int({})", writer.part(format).text());
    return fmt::format("vec4({})", element_in_lane(grid, lane));
  }
  if (recipe.draws_lanes_apart()) {
    return fmt::format("vec4({})", element_in_lane(grid, "extent.w"));
  }
  std::vector<std::string> elements;
  elements.reserve(lanes);
  for (int lane = 0; lane < lanes; ++lane) {
    const bool is_padding = grid.has_pixels() && lane >= grid.channels;
    elements.push_back(is_padding ? "0.0" : element_in_lane(grid, std::to_string(lane)));
  }
  return fmt::format("vec4({})", fmt::join(elements, ", "));
}

} // namespace

bool CustomRecipe::draws_lanes_apart() const {
  // Four loops in one invocation would share the driver's budget, and one discard ends all four.
  return (code->loops || sweeps) && !code->whole_pixels && format_of(output).texels_per_cell == 1;
}

std::string CustomRecipe::signature() const {
  std::string text = fmt::format("{} {} {}", output.grid.channels, sweeps, code->glsl);
  for (const Step &input : inputs) {
    text += fmt::format("\n{} {}", format_of(input).name, input.grid.has_pixels());
  }
  return text;
}

Shader generate(const CustomRecipe &recipe, const Library &library) {
  Writer writer;
  const CustomCode &code = *recipe.code;
  if (!code.numbers.empty()) {
    writer.uniform("vec4", "numbers", ceil_div(std::ssize(code.numbers), lanes));
  }
  if (!code.integers.empty()) {
    writer.uniform("ivec4", "integers", ceil_div(std::ssize(code.integers), lanes));
  }
  writer.uniform("ivec4", "extent");
  for (std::size_t n = 0; n < recipe.inputs.size(); ++n) {
    define_accessors(writer, n, recipe.inputs[n], recipe.sweeps);
  }
  writer.define(code.glsl + "\n");

  const Format &format = format_of(recipe.output);
  const Place place = writer.begin_main(format, 1).front();
  writer.line(fmt::format("int cell = extent.x + int({});", place.cell.text()));
  writer.line(fmt::format("int row = extent.y + int({});", place.row.text()));
  const std::string cell = writer.let("vec4", result(writer, recipe));
  if (recipe.watches_loops) {
    writer.line(fmt::format("if (loops_were_cut()) {} = vec4({});", cell, cut_short));
  }
  return writer.end_main(format, std::array{cell}, library);
}

} // namespace gpgpu::shading
