#include "shader/writer.hpp"

#include "shader/tokens.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace gpgpu::shading {
namespace {

constexpr std::string_view lane_names = "xyzw";

std::string_view texel_type(const Format &format) {
  return format.texel == Texel::rgba32ui ? "uvec4" : "vec4";
}

} // namespace

std::string Writer::uniform(std::string_view type, const std::string &name, Count vectors) {
  const Uniform wanted{std::string(type), name, static_cast<int>(vectors)};
  if (std::find(uniforms_.begin(), uniforms_.end(), wanted) == uniforms_.end()) {
    uniforms_.push_back(wanted);
  }
  return name;
}

std::string Writer::indented(std::string_view text) const {
  return std::string(2 * blocks_.size(), ' ').append(text).append("\n");
}

void Writer::line(std::string_view text) { blocks_.back().rest += indented(text); }

void Writer::open(std::string_view head) {
  std::string opening = indented(fmt::format("{} {{", head));
  blocks_.push_back({.addresses = std::move(opening)});
}

void Writer::close() {
  const Block block = std::move(blocks_.back());
  const auto heading = [&](std::string_view text) {
    return block.fetches.empty() ? "" : fmt::format("\n{}", indented(text));
  };
  const std::string body = heading("// Read the texels at those places.") + block.fetches +
                           heading("// Unpack them, and compute.") + block.rest;
  blocks_.pop_back();
  (blocks_.empty() ? code_ : blocks_.back().rest) +=
      block.addresses + body + indented(blocks_.empty() ? "}\n" : "}");
}

std::string Writer::once(const std::string &key, const std::function<std::string()> &make) {
  for (const Block &block : blocks_) {
    if (const auto found = block.names.find(key); found != block.names.end()) {
      return found->second;
    }
  }
  std::string made = make();
  return blocks_.back().names[key] = std::move(made);
}

std::string Writer::let(std::string_view type, const std::string &expression,
                        std::string_view note) {
  return once(expression, [&] {
    std::string name = fmt::format("{}{}", type.front(), variables_++);
    line(fmt::format("{} {} = {};{}{}", type, name, expression, note.empty() ? "" : " // ", note));
    computed_.insert(name);
    return name;
  });
}

std::string Writer::let_early(std::string_view type, std::string_view stem,
                              const std::string &expression) {
  return once(expression, [&] {
    const std::vector<Token> tokens = code_tokens(expression);
    if (std::any_of(tokens.begin(), tokens.end(),
                    [&](const Token &token) { return computed_.contains(token.text); })) {
      return let(type, expression);
    }
    std::string name = fmt::format("{}{}", stem, variables_++);
    Block &block = blocks_.back();
    (stem == "texel" ? block.fetches : block.addresses) +=
        indented(fmt::format("{} {} = {};", type, name, expression));
    return name;
  });
}

Division Writer::divide(const Linear &number, Count divisor) {
  Division result{.quotient = {.constant = floor_div(number.constant, divisor)},
                  .remainder = {.constant = floor_mod(number.constant, divisor)}};
  Linear uneven;
  Count spacing = divisor;
  for (const auto &[variable, factor] : number.multiples) {
    if (factor % divisor == 0) {
      result.quotient.multiples[variable] = factor / divisor;
    } else {
      uneven.multiples[variable] = factor;
      spacing = std::gcd(spacing, factor);
    }
  }
  if (!uneven.is_constant()) {
    // 2x and 2x + 1 have the same quotient by 4, so the constant is rounded to let them share it.
    const Linear rounded = uneven + round_down(result.remainder.constant, spacing);
    const Linear quotient = whole(fmt::format("floor(({}) / {}.0)", rounded.text(), divisor));
    result.quotient = result.quotient + quotient;
    result.remainder = result.remainder + uneven + -divisor * quotient;
  }
  return result;
}

std::string Writer::fetch(std::size_t n, const Load &source, const Linear &x, const Linear &y) {
  const std::string_view type = texel_type(*source.format);
  const std::string input = uniform(
      fmt::format("{}sampler{}", type == "uvec4" ? "u" : "", source.from_buffer ? "Buffer" : "2D"),
      fmt::format("input{}", n));
  const std::string window =
      uniform(source.from_buffer ? "ivec4" : "vec4", fmt::format("window{}", n));
  if (source.from_buffer) {
    const std::string start =
        let_early("int", "p",
                  fmt::format("{0}.x + int({1}) + int({2}) * {0}.y", window,
                              Linear{x.multiples}.text(), Linear{y.multiples}.text()));
    return let_early(type, "texel",
                     fmt::format("texelFetch({}, {} + {} + {} * {}.y)", input, start, x.constant,
                                 y.constant, window));
  }
  // The sum comes first, since it is exact even in 16-bit arithmetic.
  const std::string centre =
      let_early("vec2", "at",
                fmt::format("vec2({}, {}) + {}.xy", Linear{x.multiples}.text(),
                            Linear{y.multiples}.text(), window));
  const std::string start = let_early("vec2", "at", fmt::format("{} * {}.zw", centre, window));
  const std::string at = x.constant == 0 && y.constant == 0
                             ? start
                             : let_early("vec2", "at",
                                         fmt::format("{} + {}.zw * vec2({}.0, {}.0)", start, window,
                                                     x.constant, y.constant));
  return let_early(type, "texel", fmt::format("FETCH({}, {})", input, at));
}

std::string Writer::load(std::size_t n, const Load &source, const Place &place) {
  const Format &format = *source.format;
  const Division texel = divide(place.cell, format.cells_per_texel);
  std::vector<std::string> arguments;
  arguments.reserve(format.texels_per_cell + 1);
  for (int part = 0; part < format.texels_per_cell; ++part) {
    arguments.push_back(
        fetch(n, source, format.texels_per_cell * texel.quotient + part, place.row));
  }
  if (format.cells_per_texel > 1) {
    arguments.push_back(texel.remainder.text());
  }
  return let("vec4", fmt::format("load_{}({})", format.name, fmt::join(arguments, ", ")));
}

std::string Writer::load_lane(std::size_t n, const Load &source, const Place &place,
                              const Linear &lane) {
  if (source.format->texels_per_cell != lanes) {
    return lane_of(load(n, source, place), lane);
  }
  const std::string texel = fetch(n, source, lanes * place.cell + lane, place.row);
  return let("float", fmt::format("load_{0}({1}, {1}, {1}, {1}).x", source.format->name, texel));
}

std::vector<Place> Writer::begin_main(const Format &output, int rows) {
  define(fmt::format("FRAGMENT_IN vec2 position;\nDECLARE_TARGETS({}, {})\n\n", texel_type(output),
                     rows));
  open("void main()");
  blocks_.back().addresses += indented("// This fragment, and the places that it needs.") +
                              indented("float x = floor(position.x);") +
                              indented("float y = floor(position.y);");
  x_ = Linear::of("x");
  const Linear first = output.cells_per_texel * divide(x_, output.texels_per_cell).quotient;
  std::vector<Place> places;
  for (int row = 0; row < rows; ++row) {
    for (int cell = 0; cell < output.cells_per_texel; ++cell) {
      places.push_back({first + cell, rows * Linear::of("y") + row});
    }
  }
  return places;
}

Shader Writer::end_main(const Format &output, std::span<const std::string> cells,
                        const Library &library) {
  const std::string last = output.texels_per_cell > 1 ? ", " + part(output).text() : "";
  for (int target = 0; !cells.empty(); ++target, cells = cells.subspan(output.cells_per_texel)) {
    line(fmt::format("targets[{}] = store_{}({}{});", target, output.name,
                     fmt::join(cells.first(output.cells_per_texel), ", "), last));
  }
  if (library.capabilities().needs_proof()) {
    line(fmt::format("if (IS_PROVING) targets[0] = {};", proof_colour));
  }
  close();
  return library.link(uniforms_, code_);
}

std::string lane_of(const std::string &cell, const Linear &lane) {
  return lane.is_constant() ? fmt::format("{}.{}", cell, lane_names.at(lane.constant))
                            : fmt::format("pick({}, {})", cell, lane.text());
}

std::string packed(std::string_view array, std::size_t index) {
  return fmt::format("{}[{}].{}", array, index / lanes, lane_names[index % lanes]);
}

} // namespace gpgpu::shading
