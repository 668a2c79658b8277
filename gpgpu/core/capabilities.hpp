#pragma once

#include "core/format.hpp"

#include <limits>
#include <string>
#include <string_view>

namespace gpgpu {

enum class Dialect { gl33, gl21, gles2 };

std::string_view name_of(Dialect dialect);
/// "GLSL 3.30" and so on.
std::string_view language_of(Dialect dialect);

/// What one fragment shader uses, or may use. Instructions work on four lanes.
struct ShaderCost {
  int instructions = 0;
  int fetches = 0;
  int samplers = 0;
  int uniform_vectors = 0;

  /// The time of one fragment, in instructions.
  [[nodiscard]] Count work() const { return instructions + Count{8} * fetches; }
  [[nodiscard]] bool within(const ShaderCost &limit) const {
    return instructions <= limit.instructions && fetches <= limit.fetches &&
           samplers <= limit.samplers && uniform_vectors <= limit.uniform_vectors;
  }
};

std::string to_string(const ShaderCost &cost);

enum class Loops {
  none,
  unrolled, ///< Each lap's fetches count against the limit, so the library's sums do not loop.
  any,
};

/// The significant bits of a float32.
constexpr int float_bits = 24;

/// What the planner may ask of a device. The defaults restrict nothing that is worth having.
struct Capabilities {
  Dialect dialect = Dialect::gl33;
  bool software = false;
  bool float_textures = true;
  bool integer_textures = true;
  bool buffer_textures = true;
  /// Without it, only a texture whose sides are powers of two repeats, or has mipmaps.
  bool repeats_any_texture = true;
  /// Without it, the device runs only work on 8-bit pictures, in fixed-point storage.
  bool float_work = true;
  /// The significant bits of its arithmetic.
  int precision_bits = float_bits;
  /// Some chips keep an `int` in a float, which is exact only up to 2^24.
  bool wide_integers = true;
  Loops loops = Loops::any;
  int max_texture = 1 << 15;
  int targets = 8;
  /// Uniform vectors to hand over as flat varyings instead. llvmpipe 22 fetches a uniform for each
  /// lane of each fragment, which takes half the time of a simple pass; a varying it loads once.
  int flat_vectors = 28;
  /// Where the chip has no lower limit, these keep a compile to about a second.
  ShaderCost shader{.instructions = 6000, .fetches = 256, .samplers = 16, .uniform_vectors = 256};
  /// Instructions times fragments in one draw: far from any watchdog on the slowest such device.
  Count draw_work = Count{1} << 30;
  /// Bytes of textures.
  Count memory = std::numeric_limits<Count>::max();

  /// Whether a program that is too much for the chip may link, and then not run.
  [[nodiscard]] bool needs_proof() const { return loops != Loops::any; }
  [[nodiscard]] bool has_half_floats() const { return precision_bits < 16; }
  /// Whether a pass reads and writes floats as a shader from elsewhere would.
  [[nodiscard]] bool has_plain_floats() const { return float_textures && float_work; }
  /// How a pass reads and writes values of this precision.
  [[nodiscard]] const Format &format_for(Precision precision) const;
  /// The longest side of a texture that the device's arithmetic can also address.
  [[nodiscard]] Count texture_side() const;
  /// The most cells that one texture holds in any format.
  [[nodiscard]] Point texture_cells() const;
  /// The cells of a tile. All formats share it, so that their tiles line up.
  [[nodiscard]] Point tile_cells() const;
  /// What both this and `other` allow.
  [[nodiscard]] Capabilities limited_to(const Capabilities &other) const;
};

} // namespace gpgpu
