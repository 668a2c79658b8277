#include "graph/footprint.hpp"
#include "graph/run.hpp"

#include <fmt/format.h>

#include <array>

namespace gpgpu::graph {
namespace {

/// What is left of `whole` around `inner`.
std::array<Rect, 4> frame_around(Rect inner, Rect whole) {
  return {Rect{whole.x, {whole.y.begin, inner.y.begin}},
          Rect{{whole.x.begin, inner.x.begin}, inner.y}, Rect{{inner.x.end, whole.x.end}, inner.y},
          Rect{whole.x, {inner.y.end, whole.y.end}}};
}

/// Tells the shader where the input of one read ends, and how it is stretched.
void set_read(gl::Program &program, std::size_t step, const shading::Read &read, const Grid &grid,
              const Region &region) {
  const auto column = [&](Count at) {
    return static_cast<float>(at - region.anchor.x * grid.columns_per_cell());
  };
  const auto row = [&](Count at) { return static_cast<float>(at - region.anchor.y); };
  if (read.column.border || read.row.border) {
    program.set(fmt::format("ends{}", step),
                std::array{column(region.ends.x.begin), column(region.ends.x.last()),
                           row(region.ends.y.begin), row(region.ends.y.last())});
  }
  if (grid.missing > 0) {
    program.set(fmt::format("tail{}", step),
                std::array{column(grid.columns - grid.missing - 1), row(grid.rows - 1)});
  }
  if (const auto &stretch = read.row.stretch ? read.row.stretch : read.column.stretch) {
    program.set(
        fmt::format("stretch{}", step),
        std::array{static_cast<float>(stretch->scale), static_cast<float>(region.stretch_start)});
  }
}

/// Its steps share it.
class FusedRun : public std::enable_shared_from_this<FusedRun> {
public:
  FusedRun(const Pass &pass, const Workshop &shop)
      : pass_(pass), recipe_(pass.recipe), pool_(shop.pool), painter_(shop.painter),
        agenda_(shop.agenda) {}

  void draw_tile(const storage::Window &tile) {
    if (recipe_.rows == 1) {
      draw_canvas({.targets = {tile.texture}, .format = recipe_.output, .tile = tile.cells});
      return;
    }
    const gl::TextureSpec spec = tile.texture->spec();
    const Count merged = std::min(rows_in_cache(spec), spec.size.y);
    // A loop does so much for each texel that it gains nothing from bands.
    const Count height = recipe_.sum()->kernel->loops ? spec.size.y : merged;
    Canvas canvas{.targets = {}, .format = recipe_.output, .tile = {}};
    for (int target = 0; target < recipe_.rows; ++target) {
      canvas.targets.push_back(
          pool_.take({spec.texel, {spec.size.x, ceil_div(height, recipe_.rows)}}));
    }
    const storage::Lease scratch = pool_.take({spec.texel, {spec.size.x, merged}, true});
    for (const Rect band : cut(tile.cells, {tile.cells.x.size(), height})) {
      canvas.tile = band;
      draw_canvas(canvas);
      for (const Rect part : cut(band, {band.x.size(), merged})) {
        agenda_.add([=] { merge(canvas, part, tile, *scratch); });
      }
    }
  }

private:
  /// Several targets are merged band by band, while they are still in the cache.
  [[nodiscard]] Count rows_in_cache(const gl::TextureSpec &tile) const {
    constexpr Count band_bytes = 4 << 20;
    return round_up(band_bytes / (tile.size.x * bytes_of(tile.texel)) + 1, 4 * recipe_.rows);
  }

  static void merge(const Canvas &canvas, Rect part, const storage::Window &tile,
                    gl::Texture &scratch) {
    std::vector<const gl::Texture *> sources;
    for (const storage::Lease &target : canvas.targets) {
      sources.push_back(target.get());
    }
    tile.texture->interleave(sources, (part.y.begin - canvas.tile.y.begin) / canvas.block().y,
                             canvas.format->texels(part.relative_to(tile.cells.corner())), scratch);
  }

  void draw_canvas(const Canvas &canvas) {
    const Rect interior = pass_.interior_shader ? interior_of(recipe_, canvas.tile) : Rect{};
    if (interior.area() == 0) {
      draw_part(canvas, canvas.tile, pass_.shader);
      return;
    }
    draw_part(canvas, interior, pass_.interior_shader);
    for (const Rect strip : frame_around(interior, canvas.tile)) {
      if (strip.area() > 0) {
        draw_part(canvas, strip, pass_.shader);
      }
    }
  }

  void draw_part(const Canvas &canvas, Rect part, const Shaders::Pointer &shader) {
    for (const Rect piece :
         cut_to_fit(part, recipe_.block(), [&](Rect cells) { return load(cells); })) {
      agenda_.add([=, self = shared_from_this()] { self->draw_piece(canvas, piece, shader); });
    }
  }

  [[nodiscard]] const shading::Load *load_at(std::size_t step) const {
    return std::get_if<shading::Load>(&recipe_.steps[step].action);
  }

  [[nodiscard]] const storage::Tiles &tiles_at(std::size_t step) const {
    return *pass_.nodes[step]->as<storage::Tiles>();
  }

  /// The largest window that must be copied for `piece`, as a share of what is allowed.
  [[nodiscard]] double load(Rect piece) const {
    const std::vector<Region> regions = regions_of(recipe_, piece);
    double most = 0;
    for (std::size_t step = 0; step < regions.size(); ++step) {
      const Rect cells = regions[step].cells;
      if (load_at(step) != nullptr && !tiles_at(step).in_one_tile(cells)) {
        most = std::max(
            most, storage::window_load(cells.size(), *load_at(step)->format, pool_.capabilities()));
      }
    }
    return most;
  }

  void draw_piece(const Canvas &canvas, Rect piece, const Shaders::Pointer &shader) {
    const std::vector<Region> regions = regions_of(recipe_, piece);
    // Making a window binds textures, so all are made before any is bound for the draw.
    std::vector<storage::Window> windows(regions.size());
    for (std::size_t step = 0; step < regions.size(); ++step) {
      if (const shading::Load *load = load_at(step)) {
        windows[step] = load->from_buffer ? tiles_at(step).buffer(regions[step].cells)
                                          : tiles_at(step).window(regions[step].cells);
      }
    }
    const shading::Fold *sum = recipe_.sum();
    const Count laps =
        sum != nullptr && sum->kernel->loops ? ceil_div(sum->terms.size(), lanes) : 1;
    painter_.paint({canvas, piece, regions[0].anchor, shader->cost.work() * laps, std::nullopt,
                    [=, self = shared_from_this()] { self->prepare(shader, regions, windows); }},
                   agenda_);
  }

  void prepare(const Shaders::Pointer &shader, const std::vector<Region> &regions,
               const std::vector<storage::Window> &windows) {
    gl::Program &program = painter_.use(shader);
    program.set("numbers", recipe_.numbers());
    for (std::size_t step = 0; step < regions.size(); ++step) {
      if (const shading::Load *load = load_at(step)) {
        painter_.bind(step, windows[step], *load->format, regions[step].anchor);
      } else if (const auto *fold = std::get_if<shading::Fold>(&recipe_.steps[step].action)) {
        for (std::size_t input = 0; input < fold->kernel->reads.size(); ++input) {
          const std::size_t source = recipe_.steps[step].arguments[input];
          set_read(program, source, fold->kernel->reads[input], recipe_.steps[source].grid,
                   regions[source]);
        }
        if (fold->kernel->loops) {
          const auto terms = static_cast<int>(fold->terms.size());
          program.set("terms", std::array{terms / lanes, terms % lanes});
        }
      }
    }
  }

  const Pass &pass_;
  const shading::Recipe &recipe_;
  storage::Pool &pool_;
  Painter &painter_;
  Agenda &agenda_;
};

} // namespace

void run_fused(const Pass &pass, storage::Tiles &result, const Workshop &shop) {
  const auto run = std::make_shared<FusedRun>(pass, shop);
  for (const Rect tile : result.all()) {
    shop.agenda.add([run, tile, &result] { run->draw_tile(result.window(tile)); });
  }
}

} // namespace gpgpu::graph
