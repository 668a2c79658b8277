#include "core/capabilities.hpp"

#include <fmt/format.h>

#include <array>

namespace gpgpu {

std::string_view name_of(Dialect dialect) {
  constexpr std::array names{"gl33", "gl21", "gles2"};
  return names.at(static_cast<std::size_t>(dialect));
}

std::string_view language_of(Dialect dialect) {
  constexpr std::array languages{"GLSL 3.30", "GLSL 1.20", "GLSL ES 1.00"};
  return languages.at(static_cast<std::size_t>(dialect));
}

std::string to_string(const ShaderCost &cost) {
  return fmt::format("{} arrays, {} uniform vectors, {} fetches and {} instructions", cost.samplers,
                     cost.uniform_vectors, cost.fetches, cost.instructions);
}

const Format &Capabilities::format_for(Precision precision) const {
  if (precision == Precision::texel) {
    return formats::texels;
  }
  if (precision == Precision::byte) {
    return integer_textures ? formats::wide_bytes : formats::bytes;
  }
  if (precision == Precision::fixed || !float_work) {
    return integer_textures ? formats::wide_fixed : formats::fixed;
  }
  return float_textures ? formats::floats : formats::packed_floats;
}

Count Capabilities::texture_side() const {
  return has_half_floats() ? std::min(max_texture, 256) : max_texture;
}

Point Capabilities::texture_cells() const {
  // A multiple of 16 divides into the blocks that a fragment draws and the cells of a texel.
  const Count side = round_down(texture_side(), 16);
  return {side / format_for(Precision::full).texels_per_cell, side};
}

Point Capabilities::tile_cells() const {
  constexpr Count tiles_in_memory = 16;
  Count side = 4096;
  while (side > 16 && side * side * bytes_of(Texel::rgba32f) > memory / tiles_in_memory) {
    side /= 2;
  }
  return {std::min(side, texture_cells().x), std::min(side, texture_cells().y)};
}

Capabilities Capabilities::limited_to(const Capabilities &other) const {
  return {
      .dialect = dialect,
      .software = software,
      .float_textures = float_textures && other.float_textures,
      .integer_textures = integer_textures && other.integer_textures,
      .buffer_textures = buffer_textures && other.buffer_textures,
      .repeats_any_texture = repeats_any_texture && other.repeats_any_texture,
      .float_work = float_work && other.float_work,
      .precision_bits = std::min(precision_bits, other.precision_bits),
      .wide_integers = wide_integers && other.wide_integers,
      .loops = std::min(loops, other.loops),
      .max_texture = std::min(max_texture, other.max_texture),
      .targets = std::min(targets, other.targets),
      .flat_vectors = std::min(flat_vectors, other.flat_vectors),
      .shader = {std::min(shader.instructions, other.shader.instructions),
                 std::min(shader.fetches, other.shader.fetches),
                 std::min(shader.samplers, other.shader.samplers),
                 std::min(shader.uniform_vectors, other.shader.uniform_vectors)},
      .draw_work = std::min(draw_work, other.draw_work),
      .memory = std::min(memory, other.memory),
  };
}

} // namespace gpgpu
