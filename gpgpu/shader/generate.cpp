#include "core/overloaded.hpp"
#include "shader/recipe.hpp"
#include "shader/tokens.hpp"
#include "shader/writer.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace gpgpu::shading {
namespace {

using Names = std::vector<std::string>;

/// One lane of one term of one output cell.
struct Use {
  const Place &place;
  const Linear &term;
  const Linear &lane;
};

/// Writes the value of each step at each place where the pass needs it.
class Generator {
public:
  Generator(const Recipe &recipe, Borders borders, const Library &library)
      : recipe_(recipe), borders_(borders), library_(library),
        by_lane_(recipe.output->texels_per_cell == lanes && recipe.is_lanewise()) {}

  Shader generate() {
    declare_steps();
    std::vector<Place> places = writer_.begin_main(*recipe_.output, recipe_.rows);
    // Where a texel holds one float, a fragment keeps one lane, and so fetches only for that.
    if (by_lane_) {
      for (Place &place : places) {
        place.lane = writer_.part(*recipe_.output);
      }
    }
    for (std::size_t step = 0; step < recipe_.steps.size(); ++step) {
      const auto *fold = std::get_if<Fold>(&recipe_.steps[step].action);
      if (fold != nullptr && fold->kernel->loops) {
        loop(step, places);
      }
    }
    Names cells;
    for (const Place &place : places) {
      cells.push_back(value(0, place));
    }
    return writer_.end_main(*recipe_.output, cells, library_);
  }

private:
  [[nodiscard]] const Fold &fold_at(std::size_t step) const {
    return std::get<Fold>(recipe_.steps[step].action);
  }

  static std::string key(std::size_t step, const Place &place) {
    return fmt::format("{} at {}, {}, {}", step, place.cell.text(), place.row.text(),
                       place.lane ? place.lane->text() : "");
  }

  /// Finds each step's place in `numbers`, and turns what is more than an expression into
  /// functions.
  void declare_steps() {
    std::size_t numbers = 0;
    for (const Step &step : recipe_.steps) {
      const auto *apply = std::get_if<Apply>(&step.action);
      if (apply != nullptr && !apply->function->parameters.empty()) {
        writer_.define(fmt::format(
            "float expression{}(float {}) {{ return one_number(\n{}); }}\n\n", first_number_.size(),
            fmt::join(apply->function->parameters, ", float "), apply->function->glsl));
      }
      const auto *fold = std::get_if<Fold>(&step.action);
      if (fold != nullptr && !fold->kernel->of_all_terms.empty()) {
        std::vector<Count> terms(fold->terms.size());
        std::iota(terms.begin(), terms.end(), 0);
        writer_.define(fmt::format("vec4 of_all_terms(vec4 t{}) {{\n{}}}\n\n",
                                   fmt::join(terms, ", vec4 t"), fold->kernel->of_all_terms));
      }
      first_number_.push_back(numbers);
      numbers += step.numbers().size();
    }
    if (numbers > 0) {
      writer_.uniform("vec4", "numbers", ceil_div(static_cast<Count>(numbers), lanes));
    }
  }

  /// A step's result times a uniform 1, which keeps the compiler from mixing the arithmetic of two
  /// steps: fused, each rounds as it would alone. A shared factor would be taken out of a sum.
  std::string sealed(std::size_t step, std::string_view result, std::string_view name) {
    if (!library_.capabilities().float_work) {
      return writer_.let("vec4", std::string(result), name);
    }
    return writer_.let(
        "vec4", fmt::format("({}) * {}", result, packed("numbers", first_number_[step])), name);
  }

  // NOLINTBEGIN(misc-no-recursion): a pass has a bounded number of steps.
  std::string value(std::size_t step, const Place &place) {
    const Overloaded write{
        [&](const Load &source) {
          return place.lane ? joined({writer_.load_lane(step, source, place, *place.lane)})
                            : writer_.load(step, source, place);
        },
        [&](const Constant &) {
          return writer_.let("vec4",
                             fmt::format("vec4({})", packed("numbers", first_number_[step])));
        },
        [&](const Apply &apply) { return call(step, *apply.function, place); },
        [&](const Fold &) { return unrolled(step, place); }};
    return writer_.once(key(step, place),
                        [&] { return std::visit(write, recipe_.steps[step].action); });
  }

  std::string call(std::size_t step, const Function &function, const Place &place) {
    Names arguments;
    for (const std::size_t argument : recipe_.steps[step].arguments) {
      arguments.push_back(value(argument, place));
    }
    if (step == 0 && function.rounds_to_bytes) {
      return arguments[0];
    }
    if (function.parameters.empty()) {
      return sealed(step, applied(function.glsl, arguments), function.name);
    }
    Names calls;
    for (int lane = 0; lane < (place.lane ? 1 : lanes); ++lane) {
      Names floats;
      for (const std::string &argument : arguments) {
        floats.push_back(lane_of(argument, {.constant = lane}));
      }
      calls.push_back(fmt::format("expression{}({})", step, fmt::join(floats, ", ")));
    }
    return sealed(step, fmt::format("vec4({})", fmt::join(calls, ", ")), function.name);
  }

  std::string unrolled(std::size_t step, const Place &place) {
    const Kernel &kernel = *fold_at(step).kernel;
    Names parts;
    for (const std::vector<Count> &group : fold_at(step).groups()) {
      Names terms;
      for (const Count number : group) {
        terms.push_back(term(step, place, {.constant = number}));
      }
      std::string part = pairwise(kernel, terms);
      if (!kernel.weights.empty()) {
        const std::string weight = packed("numbers", first_number_[step] + 1 + parts.size());
        part = writer_.let("vec4", fmt::format("{} * {}", part, weight));
      }
      parts.push_back(part);
    }
    const std::string result = kernel.of_all_terms.empty()
                                   ? pairwise(kernel, parts)
                                   : fmt::format("of_all_terms({})", fmt::join(parts, ", "));
    return fold_at(step).is_view() ? result : sealed(step, result, kernel.name);
  }

  /// All the fragment's cells go through one loop, so that they share its fetches. Each lap takes a
  /// whole cell of terms; a second loop takes those that are left.
  void loop(std::size_t step, const std::vector<Place> &places) {
    const Kernel &kernel = *fold_at(step).kernel;
    writer_.uniform("ivec4", "terms");
    for (std::size_t at = 0; at < places.size(); ++at) {
      writer_.line(fmt::format("vec4 total{} = vec4({});", at, kernel.identity));
    }
    const auto write_loop = [&](std::string_view laps, std::string_view first, int per_lap) {
      writer_.open(fmt::format("LOOP(n, {})", laps));
      const Linear start = per_lap * writer_.whole(fmt::format("float({})", first));
      for (std::size_t at = 0; at < places.size(); ++at) {
        Names terms;
        for (int number = 0; number < per_lap; ++number) {
          terms.push_back(term(step, places[at], start + number));
        }
        const std::string total = fmt::format("total{}", at);
        writer_.line(fmt::format("{} = {};", total,
                                 applied(kernel.combine, {total, pairwise(kernel, terms)})));
      }
      writer_.close();
    };
    write_loop("terms.x", "n", lanes);
    write_loop("terms.y", fmt::format("{} * terms.x + n", lanes), 1);
    for (std::size_t at = 0; at < places.size(); ++at) {
      writer_.once(key(step, places[at]), [&] { return fmt::format("total{}", at); });
    }
  }

  std::string pairwise(const Kernel &kernel, std::span<const std::string> terms) {
    if (terms.size() == 1) {
      return terms[0];
    }
    const std::size_t half = (terms.size() + 1) / 2;
    const Names halves{pairwise(kernel, terms.first(half)), pairwise(kernel, terms.subspan(half))};
    return writer_.let("vec4", applied(kernel.combine, halves));
  }

  std::string term(std::size_t step, const Place &place, const Linear &number) {
    const Kernel &kernel = *fold_at(step).kernel;
    Names reads;
    for (std::size_t input = 0; input < kernel.reads.size(); ++input) {
      reads.push_back(read(step, input, place, number));
    }
    return kernel.term == "a" ? reads[0] : writer_.let("vec4", applied(kernel.term, reads));
  }

  /// Gathers the elements that the four lanes of a term read from one input.
  std::string read(std::size_t step, std::size_t input, const Place &place, const Linear &number) {
    const Fold &fold = fold_at(step);
    const Read &how = fold.kernel->reads[input];
    const std::size_t source = recipe_.steps[step].arguments[input];
    Names elements;
    Names columns;
    Names rows;
    for (int each = 0; each < (place.lane ? 1 : lanes); ++each) {
      const Linear lane = place.lane.value_or(Linear{.constant = each});
      const Use use{place, number, lane};
      const Linear column = position(step, source, how.column, use);
      const Linear row = position(step, source, how.row, use);
      const Linear channel =
          how.channel.lane * lane + (fold.start(how.channel) + how.channel.term * number.constant);
      const auto moved = [&](const Coordinate &coordinate, const Linear &at,
                             std::string_view axis) {
        const bool is_in_line_with_output = !coordinate.offsets.empty() &&
                                            coordinate.index.offset == 0 &&
                                            fold.offsets(coordinate)[number.constant] == 0;
        return is_in_line_with_output ? at : bordered(source, coordinate, at, axis);
      };
      elements.push_back(
          element(source, moved(how.column, column, "xy"), moved(how.row, row, "zw"), channel));
      columns.push_back(column.text());
      rows.push_back(row.text());
    }
    return filled(source, how, joined(elements), columns, rows, fold.kernel->fill);
  }

  Linear position(std::size_t step, std::size_t source, const Coordinate &coordinate,
                  const Use &use) {
    const Index &index = coordinate.index;
    Linear output = index.row * use.place.row + index.cell * use.place.cell + index.lane * use.lane;
    if (coordinate.stretch) {
      const std::string stretch = writer_.uniform("vec4", fmt::format("stretch{}", source));
      const std::string residues =
          read(step, coordinate.stretch->residues, {use.place.cell, use.place.row}, {});
      output = writer_.whole(fmt::format("snapped({0}.x * ({1}) + {0}.y, {2})", stretch,
                                         output.text(), lane_of(residues, index.lane * use.lane)));
    }
    const Fold &fold = fold_at(step);
    const Count tap = coordinate.offsets.empty() ? 0 : fold.offsets(coordinate)[use.term.constant];
    return output + index.term * use.term +
           (fold.start(index) - fold.anchor_shift(coordinate) + tap);
  }

  std::string element(std::size_t source, const Linear &column, const Linear &row,
                      const Linear &channel) {
    const Step &step = recipe_.steps[source];
    const Division at =
        step.grid.has_pixels() ? Division{column, channel} : writer_.divide(column, lanes);
    const auto *stored = std::get_if<Load>(&step.action);
    if (stored != nullptr && !at.remainder.is_constant()) {
      return writer_.load_lane(source, *stored, {at.quotient, row}, at.remainder);
    }
    if (!at.remainder.is_constant() && by_lane_) {
      return lane_of(value(source, {at.quotient, row, at.remainder}), {});
    }
    return lane_of(value(source, {at.quotient, row}), at.remainder);
  }
  // NOLINTEND(misc-no-recursion)

  std::string ends(std::size_t source, std::string_view axis) {
    return fmt::format("{}.{}", writer_.uniform("vec4", fmt::format("ends{}", source)), axis);
  }

  Linear bordered(std::size_t source, const Coordinate &coordinate, const Linear &at,
                  std::string_view axis) {
    if (borders_ == Borders::ignored || coordinate.border.value_or(Border::zero) == Border::zero) {
      return at;
    }
    return writer_.whole(fmt::format("border_{}({}, {})", name_of(*coordinate.border), at.text(),
                                     ends(source, axis)));
  }

  /// One float or four as a `vec4`, which is often just the cell that they came from.
  std::string joined(const Names &floats) {
    std::string cell = floats[0].substr(0, floats[0].find('.'));
    const auto all_from_cell = [&] {
      for (int lane = 0; lane < lanes; ++lane) {
        if (floats[lane] != lane_of(cell, {.constant = lane})) {
          return false;
        }
      }
      return true;
    };
    return floats.size() == lanes && all_from_cell() ? cell
                                                     : writer_.let("vec4", vector_of(floats));
  }

  static std::string vector_of(const Names &floats) {
    const bool all_equal =
        std::count(floats.begin(), floats.end(), floats[0]) == std::ssize(floats);
    return fmt::format("vec4({})", fmt::join(std::span(floats).first(all_equal ? 1 : lanes), ", "));
  }

  /// `cell` with `fill` in the lanes that were read from outside the input.
  std::string filled(std::size_t source, const Read &how, const std::string &cell,
                     const Names &columns, const Names &rows, std::string_view fill) {
    if (borders_ == Borders::ignored ||
        (how.column.border != Border::zero && how.row.border != Border::zero)) {
      return cell;
    }
    Names tests;
    if (how.column.border == Border::zero) {
      tests.push_back(fmt::format("within({}, {})", vector_of(columns), ends(source, "xy")));
    }
    if (how.row.border == Border::zero) {
      tests.push_back(fmt::format("within({}, {})", vector_of(rows), ends(source, "zw")));
    }
    if (recipe_.steps[source].grid.missing > 0) {
      tests.push_back(fmt::format("(1.0 - step({0}.x + 0.5, {1}) * step({0}.y, {2}))",
                                  writer_.uniform("vec4", fmt::format("tail{}", source)),
                                  vector_of(columns), vector_of(rows)));
    }
    const std::string inside =
        writer_.let("bvec4", fmt::format("bvec4({})", fmt::join(tests, " * ")));
    return writer_.let("vec4", fmt::format("choose({}, {}, vec4({}))", inside, cell, fill));
  }

  const Recipe &recipe_;
  Borders borders_;
  const Library &library_;
  bool by_lane_;
  Writer writer_;
  std::vector<std::size_t> first_number_;
};

} // namespace

Shader generate(const Recipe &recipe, Borders borders, const Library &library) {
  return Generator(recipe, borders, library).generate();
}

} // namespace gpgpu::shading
