#pragma once

#include "shader/linear.hpp"
#include "shader/recipe.hpp"

#include <functional>
#include <set>
#include <span>
#include <unordered_map>

namespace gpgpu::shading {

/// A cell, counted from an anchor.
struct Place {
  Linear cell;
  Linear row;
  /// If only this lane is wanted, all four hold it.
  std::optional<Linear> lane{};
};

struct Division {
  Linear quotient;
  Linear remainder;
};

/// Writes a fragment shader statement by statement. It names each expression once, so that reads
/// which share a texel share its fetch.
class Writer {
public:
  /// Declares a uniform unless that has been done, and returns its name.
  std::string uniform(std::string_view type, const std::string &name, Count vectors = 0);
  /// Adds text outside any function.
  void define(std::string_view text) { code_ += text; }
  void line(std::string_view text);
  /// Starts a function or a block; names given inside end with it.
  void open(std::string_view head);
  void close();

  /// The name of a variable that holds `expression`.
  std::string let(std::string_view type, const std::string &expression, std::string_view note = {});
  /// What `make` gives, which is called only the first time that `key` is seen in this block.
  std::string once(const std::string &key, const std::function<std::string()> &make);
  Linear whole(const std::string &expression) {
    return Linear::of(let_early("float", "p", expression));
  }
  /// Rounds down. The divisor is a power of two.
  Division divide(const Linear &number, Count divisor);

  /// A cell of input n. The uniform `window<n>` holds the centre of the anchor's texel and the size
  /// of a texel; for a buffer, the index of the anchor's texel and the length of a row.
  std::string load(std::size_t n, const Load &source, const Place &place);
  /// One lane of that cell, in a single fetch where a texel is one lane.
  std::string load_lane(std::size_t n, const Load &source, const Place &place, const Linear &lane);

  /// Opens `main`, and gives the cells that a fragment draws, row by row.
  std::vector<Place> begin_main(const Format &output, int rows);
  /// Which of a cell's texels this fragment draws.
  Linear part(const Format &output) { return divide(x_, output.texels_per_cell).remainder; }
  /// Stores the values of those cells, and completes the shader.
  Shader end_main(const Format &output, std::span<const std::string> cells, const Library &library);

private:
  /// A block does its fetches first, so that their waits for memory overlap. On old chips
  /// that also makes them one level of dependent reads, of the four that are allowed.
  struct Block {
    std::string addresses;
    std::string fetches{};
    std::string rest{};
    std::unordered_map<std::string, std::string> names{};
  };

  [[nodiscard]] std::string indented(std::string_view text) const;
  /// Like `let`, but before the block's arithmetic unless it depends on something computed.
  std::string let_early(std::string_view type, std::string_view stem,
                        const std::string &expression);
  std::string fetch(std::size_t n, const Load &source, const Linear &x, const Linear &y);

  std::vector<Uniform> uniforms_;
  std::string code_;
  std::vector<Block> blocks_;
  std::set<std::string, std::less<>> computed_;
  int variables_ = 0;
  Linear x_;
};

/// `cell[lane]`, as a `float`.
std::string lane_of(const std::string &cell, const Linear &lane);

/// Element `index` of a uniform array of vectors.
std::string packed(std::string_view array, std::size_t index);

} // namespace gpgpu::shading
