#pragma once

#include "core/rect.hpp"

#include <string_view>

namespace gpgpu {

/// What a stored value needs.
enum class Precision {
  byte,  ///< 256 levels from 0 to 1.
  texel, ///< The same with one pixel to a texel, as the rest of OpenGL has pictures.
  fixed, ///< 16-bit fixed point, between the passes of a filter on an 8-bit picture.
  full,  ///< float32.
};

enum class Texel { rgba8, rgba32f, rgba32ui };

constexpr Count bytes_of(Texel texel) { return texel == Texel::rgba8 ? 4 : 16; }

/// One way to keep cells in texels. glsl/storage has a `load_` and a `store_` function for each
/// name. In memory, every format is its cells' lanes one after another, except that
/// `fixed` has the first byte of each lane in one texel and the second in the next.
struct Format {
  std::string_view name;
  Precision precision;
  Texel texel;
  int cells_per_texel;
  int texels_per_cell;

  [[nodiscard]] constexpr Count bytes_per_cell() const {
    return bytes_of(texel) * texels_per_cell / cells_per_texel;
  }
  /// The texels that hold these cells.
  [[nodiscard]] constexpr Rect texels(Rect cells) const {
    return {cells.x.in_groups_of(cells_per_texel).scaled(texels_per_cell), cells.y};
  }
};

namespace formats {
inline constexpr Format floats{"floats", Precision::full, Texel::rgba32f, 1, 1};
inline constexpr Format packed_floats{"packed_floats", Precision::full, Texel::rgba8, 1, 4};
inline constexpr Format bytes{"bytes", Precision::byte, Texel::rgba8, 1, 1};
inline constexpr Format texels{"bytes", Precision::texel, Texel::rgba8, 1, 1};
inline constexpr Format wide_bytes{"wide_bytes", Precision::byte, Texel::rgba32ui, 4, 1};
inline constexpr Format fixed{"fixed", Precision::fixed, Texel::rgba8, 1, 2};
inline constexpr Format wide_fixed{"wide_fixed", Precision::fixed, Texel::rgba32ui, 2, 1};
} // namespace formats

} // namespace gpgpu
