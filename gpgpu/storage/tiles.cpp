#include "storage/tiles.hpp"

#include <array>
#include <cstring>

namespace gpgpu::storage {
namespace {

/// Rows whose length is a power of two compete for the same lines of a CPU's cache.
constexpr Count buffer_padding = 4;

/// How the elements in one tile correspond to the bytes of its texture.
class Packing {
public:
  /// `cells` are whole rows of the tile that starts at row `top`.
  Packing(const Grid &grid, const Format &format, Rect cells, Count top)
      : grid_(grid), cells_(cells),
        lane_(format.bytes_per_cell() / lanes), texels_{{0, format.texels(cells).x.size()},
                                                        cells.y.shifted(-top)},
        pitch_(texels_.x.size() * bytes_of(format.texel)), is_planar_(&format == &formats::fixed) {}

  [[nodiscard]] Rect texels() const { return texels_; }
  [[nodiscard]] std::size_t bytes() const { return size(pitch_ * cells_.y.size()); }

  /// The tile's bytes within `elements`; empty unless they lie there just as in the texture.
  template <class Byte> [[nodiscard]] std::span<Byte> in_place(std::span<Byte> elements) const {
    const bool same = !has_gaps() && !is_planar_ &&
                      pitch_ == grid_.columns * grid_.channels * lane_ &&
                      (grid_.missing == 0 || cells_.y.end < grid_.rows);
    return same ? elements.subspan(size(cells_.y.begin * pitch_), bytes()) : std::span<Byte>();
  }

  /// Turns cells whose lanes are pairs of bytes into two texels of one byte of each, or back.
  void shuffle(std::span<std::byte> cells, bool to_texels) const {
    for (std::size_t cell = 0; is_planar_ && cell < cells.size(); cell += std::size_t{2} * lanes) {
      std::array<std::byte, std::size_t{2} * lanes> old{};
      std::memcpy(old.data(), &cells[cell], old.size());
      for (std::size_t paired = 0; paired < old.size(); ++paired) {
        const std::size_t planar = paired % 2 * lanes + paired / 2;
        cells[cell + (to_texels ? planar : paired)] = old[to_texels ? paired : planar];
      }
    }
  }

  /// Calls `copy(offset in the elements, offset in the texture, bytes)` for each unbroken run.
  template <class Copy> void for_each_run(Copy copy) const {
    const Count column_bytes = grid_.channels * lane_;
    for (Count row = cells_.y.begin; row < cells_.y.end; ++row) {
      const Count length = grid_.columns - (row + 1 == grid_.rows ? grid_.missing : 0);
      const Range columns = cells_.x.scaled(grid_.columns_per_cell()) & Range{0, length};
      const Count host = (row * grid_.columns + columns.begin) * column_bytes;
      const Count device = (row - cells_.y.begin) * pitch_;
      if (!has_gaps() && columns.size() > 0) {
        copy(host, device, size(columns.size() * column_bytes));
      } else if (column_bytes == 3) { // A constant length lets the compiler inline the copy.
        for (Count pixel = 0; pixel < columns.size(); ++pixel) {
          copy(host + 3 * pixel, device + lanes * pixel, 3);
        }
      } else {
        for (Count pixel = 0; pixel < columns.size(); ++pixel) {
          copy(host + pixel * column_bytes, device + pixel * lanes * lane_, size(column_bytes));
        }
      }
    }
  }

private:
  static std::size_t size(Count bytes) { return static_cast<std::size_t>(bytes); }
  [[nodiscard]] bool has_gaps() const { return grid_.has_pixels() && grid_.channels < lanes; }

  Grid grid_;
  Rect cells_;
  Count lane_;
  Rect texels_;
  Count pitch_;
  bool is_planar_;
};

/// A tile whose elements must be rearranged goes in bands, which stay in the cache.
std::vector<Packing> parts_of(Rect tile, const Grid &grid, const Format &format,
                              std::span<const std::byte> elements) {
  constexpr Count band_bytes = 1 << 20;
  const bool is_in_place = !Packing(grid, format, tile, tile.y.begin).in_place(elements).empty();
  const Count rows =
      is_in_place ? tile.y.size() : ceil_div(band_bytes, tile.x.size() * format.bytes_per_cell());
  std::vector<Packing> parts;
  for (const Rect band : cut(tile, {tile.x.size(), rows})) {
    parts.emplace_back(grid, format, band, tile.y.begin);
  }
  return parts;
}

} // namespace

Tiles::Tiles(Pool &pool, const Grid &grid, const Format &format, bool linear)
    : pool_(&pool), grid_(grid), format_(&format), tile_(pool.capabilities().tile_cells()) {
  // Floats that a device only holds, and never draws from, take more texels than it allows for.
  tile_.x = std::min(tile_.x, pool.capabilities().texture_side() / format.texels_per_cell);
  for (const Rect cells : all()) {
    tiles_.push_back(std::make_unique<Tile>(
        pool, gl::TextureSpec{
                  .texel = format.texel, .size = format.texels(cells).size(), .linear = linear}));
  }
}

std::vector<Rect> Tiles::touching(Rect cells) const {
  return cut(cells.in_groups_of(tile_).scaled(tile_) & rect_of(grid_.cells()), tile_);
}

Window Tiles::window(Rect cells) const {
  return in_one_tile(cells) ? tile_with(cells) : copy(cells, false);
}

Window Tiles::tile_with(Rect cells) const {
  const Rect tile = cells.in_groups_of(tile_);
  const Count number = tile.y.begin * ceil_div(grid_.cells().x, tile_.x) + tile.x.begin;
  return {tiles_[number]->texture(), tile.scaled(tile_) & rect_of(grid_.cells())};
}

Window Tiles::buffer(Rect cells) const { return copy(cells, true); }

Window Tiles::copy(Rect cells, bool linear) const {
  const Point texel{format_->cells_per_texel, 1};
  cells = cells.in_groups_of(texel).scaled(texel);
  const Rect wanted = format_->texels(cells);
  const Point size{wanted.x.size() + (linear ? buffer_padding : 0), wanted.y.size()};
  const Lease copy = pool_->take({.texel = format_->texel, .size = size, .linear = linear});
  for (const Rect tile : touching(cells)) {
    const Rect held = format_->texels(tile);
    const Rect shared = held & wanted;
    const Lease source = tile_with(tile).texture;
    copy->copy_from(source->id(), shared.relative_to(held.corner()),
                    shared.relative_to(wanted.corner()).corner());
  }
  return {copy, cells};
}

Tiles Tiles::rows(Count first, Count step, Count count) const {
  const gl::Device::Turn turn(pool_->device());
  Tiles chosen(*pool_, {count, grid_.columns, grid_.channels}, *format_);
  for (Count row = 0; row < count; ++row) {
    const Count from = first + row * step;
    for (const Rect tile : touching({{0, grid_.cells().x}, {from, from + 1}})) {
      const Window source = tile_with(tile);
      const Window target = chosen.tile_with({tile.x, {row, row + 1}});
      target.texture->copy_from(
          source.texture->id(),
          format_->texels(Rect{tile.x, {from, from + 1}}.relative_to(tile.corner())),
          {0, row - target.cells.y.begin});
    }
  }
  return chosen;
}

Tiles Tiles::in_buffers() const {
  const gl::Device::Turn turn(pool_->device());
  Tiles copy(*pool_, grid_, *format_, true);
  for (const Rect tile : all()) {
    const Lease source = tile_with(tile).texture;
    copy.tile_with(tile).texture->copy_from(source->id(), rect_of(source->spec().size), {});
  }
  return copy;
}

void Tiles::copy_from(unsigned whole) {
  for (const Rect tile : all()) {
    tile_with(tile).texture->copy_from(whole, format_->texels(tile), {});
  }
}

void Tiles::write(std::span<const std::byte> elements) {
  const gl::Device::Turn turn(pool_->device());
  std::vector<std::byte> staging;
  for (const Rect tile : all()) {
    for (const Packing &packing : parts_of(tile, grid_, *format_, elements)) {
      std::span<const std::byte> texels = packing.in_place(elements);
      if (texels.empty()) {
        staging.resize(packing.bytes());
        packing.for_each_run([to = staging.data(), from = elements.data()](Count host, Count device,
                                                                           std::size_t bytes) {
          std::memcpy(to + device, from + host, bytes);
        });
        packing.shuffle(staging, true);
        texels = staging;
      }
      tile_with(tile).texture->write(packing.texels(), texels);
    }
  }
}

void Tiles::read(std::span<std::byte> elements) const {
  const gl::Device::Turn turn(pool_->device());
  std::vector<std::byte> staging;
  for (const Rect tile : all()) {
    for (const Packing &packing : parts_of(tile, grid_, *format_, elements)) {
      const Lease texture = tile_with(tile).texture;
      if (const std::span<std::byte> texels = packing.in_place(elements); !texels.empty()) {
        texture->read(packing.texels(), texels);
        continue;
      }
      staging.resize(packing.bytes());
      texture->read(packing.texels(), staging);
      packing.shuffle(staging, false);
      packing.for_each_run([to = elements.data(), from = staging.data()](Count host, Count device,
                                                                         std::size_t bytes) {
        std::memcpy(to + host, from + device, bytes);
      });
    }
  }
}

double window_load(Point cells, const Format &format, const Capabilities &capabilities) {
  constexpr Count windows_in_memory = 8;
  // The cells may start anywhere within a texel.
  const Point texels =
      format.texels(rect_of({cells.x + format.cells_per_texel - 1, cells.y})).size();
  const auto share = [](Count used, Count limit) {
    return static_cast<double>(used) / static_cast<double>(limit);
  };
  return std::max(
      share(std::max(texels.x, texels.y), capabilities.texture_side()),
      share(texels.x * texels.y * bytes_of(format.texel), capabilities.memory / windows_in_memory));
}

} // namespace gpgpu::storage
