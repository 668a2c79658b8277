#pragma once

#include "core/border.hpp"
#include "core/grid.hpp"

#include <optional>
#include <string>
#include <vector>

/// How the built-in operations describe themselves. Dialect, storage, blocking, borders and tiles
/// are the generator's business.
namespace gpgpu::shading {

/// Positions in a shader count from an anchor near the piece that is drawn, which keeps them small
/// enough for any arithmetic. An anchor's row and column are multiples of this, so that a position
/// falls in the same lane and the same part of a texel wherever the anchor is.
constexpr Count anchor_spacing = 16;

/// Unrolled text compiles slowly beyond this.
constexpr Count most_unrolled_terms = 64;

/// An element-wise step.
struct Function {
  std::string name;
  /// An expression in the `vec4` arguments a, b, c and d; or, if it is a user's, in `parameters`.
  std::string glsl;
  /// The `float` names in a user's expression, which is applied to one lane at a time.
  std::vector<std::string> parameters{};
  /// Storing `a` as bytes has the same effect, so at the end of a pass the step is left out.
  bool rounds_to_bytes = false;
  /// No lane of the result depends on another lane of an argument.
  bool is_lanewise = false;
};

/// A position on one axis of an input, as a sum of multiples of the output's row, cell and lane and
/// of the number of the term.
struct Index {
  Count row = 0;
  Count cell = 0;
  Count lane = 0;
  Count term = 0;
  Count offset = 0;

  [[nodiscard]] Index scaled(Count by) const {
    return {row * by, cell * by, lane * by, term * by, offset * by};
  }
  friend Index operator+(const Index &a, const Index &b) {
    return {a.row + b.row, a.cell + b.cell, a.lane + b.lane, a.term + b.term, a.offset + b.offset};
  }
};

constexpr Index same_row{.row = 1};
constexpr Index each_term{.term = 1};
inline Index same_column(const Grid &output) {
  return output.has_pixels() ? Index{.cell = 1} : Index{.cell = lanes, .lane = 1};
}
inline Index same_channel(const Grid &output) { return {.lane = output.has_pixels() ? 1 : 0}; }

/// Replaces the output's part p of a position with ceil(scale * p + start). The device's rounding
/// must not move that, so its estimate snaps to a residue, which another input holds for each
/// output.
struct Stretch {
  double scale = 1;
  double start = 0;
  std::size_t residues = 0;

  static float residue_of(Count position) {
    return static_cast<float>(floor_mod(position, anchor_spacing)) / anchor_spacing;
  }
};

struct Coordinate {
  Index index{};
  /// Without one, only outputs that are padding may read outside. `zero` gives the kernel's `fill`.
  std::optional<Border> border{};
  std::optional<Stretch> stretch{};
  /// A further offset for each term, or none. The taps of a stencil lie in no line.
  std::vector<Count> offsets{};
  /// The whole of the start moves the anchor, so that one program serves any start. Only the rows
  /// of a stored input allow that.
  bool starts_anywhere = false;
};

/// The element of one input that a term uses.
struct Read {
  Coordinate row{};
  Coordinate column{};
  Index channel{};
  /// How many pending steps may be computed at each read, instead of in a pass before.
  int absorbs = 0;
};

/// Each output element combines some terms, and each term reads one element of each input. With a
/// single term it is a view, such as a transpose.
struct Kernel {
  static constexpr int absorbs_all = 1 << 20;

  std::string name{};
  std::vector<Read> reads{};
  /// An expression in the reads a, b, c and d.
  std::string term = "a";
  /// Joins two terms, or two partial results, a and b.
  std::string combine = "a + b";
  /// In place of `combine`: statements that see all the terms, t0, t1 and so on, and return the
  /// result. Such a kernel cannot be split into passes.
  std::string of_all_terms{};
  /// What a loop starts from.
  std::string identity = "0.0";
  /// What a read gives beyond a border of zeros.
  std::string fill = "0.0";
  /// A factor for each term of a sum, or none.
  std::vector<float> weights{};
  /// The terms are counted by a uniform, so that one program serves any number of them.
  bool loops = false;
  /// Neighbouring rows share reads, so a fragment should draw up to this many.
  int shared_rows = 1;

  [[nodiscard]] bool is_lanewise() const {
    return of_all_terms.empty() && (term == "a" || term == "a * b");
  }
};

} // namespace gpgpu::shading
