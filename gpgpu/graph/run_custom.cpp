#include "core/fail.hpp"
#include "graph/run.hpp"
#include "graph/unfit.hpp"

#include <array>
#include <cmath>

namespace gpgpu::graph {
namespace {

int to_int(Count n) { return static_cast<int>(n); }

shading::Step load_of(const Node &node, const Capabilities &capabilities) {
  return {.action = shading::Load{&capabilities.format_for(node.precision())}, .grid = node.grid()};
}

shading::CustomRecipe recipe_of(const Node &node, const Capabilities &capabilities) {
  const Custom &custom = *node.as<Custom>();
  shading::CustomRecipe recipe{.code = &custom.code,
                               .inputs = {},
                               .output = load_of(node, capabilities),
                               .watches_loops = custom.code.loops && capabilities.software};
  for (const NodePtr &input : node.inputs()) {
    recipe.inputs.push_back(load_of(*input, capabilities));
  }
  return recipe;
}

/// How far over the limits the window of input n is for `piece`; throws if one cell is too much.
double input_load(const Node &node, std::size_t n, Rect piece, const Capabilities &capabilities) {
  const Custom &custom = *node.as<Custom>();
  const Rect cells = custom.reaches[n].footprint(piece);
  if (cells.in_groups_of(capabilities.tile_cells()).area() == 1) {
    return 0;
  }
  const Format &format = capabilities.format_for(node.inputs()[n]->precision());
  const double load = storage::window_load(cells.size(), format, capabilities);
  if (load > 1 && piece.area() == 1) {
    const Point texels = format.texels(cells).size();
    fail("{}: the part of '{}' that one element may read takes {} x {} texels, more than one "
         "texture of this device holds (at most {} a side); only a small radius, on an input "
         "shaped like the result, makes that part smaller than the whole",
         custom.name, custom.reaches[n].name, texels.x, texels.y, capabilities.max_texture);
  }
  return load;
}

void expect_within_limits(const Node &node, const ShaderCost &cost,
                          const Capabilities &capabilities) {
  if (capabilities.loops == Loops::none && node.as<Custom>()->code.loops) {
    throw Unfit(node.name(), "the device has no loops");
  }
  const ShaderCost &limit = capabilities.shader;
  // Such code may be longer than the planner would write, unless the chip itself objects.
  const bool may_be_long = capabilities.loops == Loops::any;
  if (!ShaderCost{may_be_long ? 0 : cost.instructions, may_be_long ? 0 : cost.fetches,
                  cost.samplers, cost.uniform_vectors}
           .within(limit)) {
    throw Unfit(node.name(), fmt::format("it needs {}, and the device has {}", to_string(cost),
                                         to_string(limit)));
  }
}

/// The last step holds it.
class CustomRun {
public:
  CustomRun(const Node &node, const Workshop &shop)
      : node_(node), custom_(*node.as<Custom>()), capabilities_(shop.pool.capabilities()),
        shop_(shop), recipe_(recipe_of(node, capabilities_)) {}

  void draw_tile(const Canvas &canvas) {
    if (custom_.gathers) {
      for (const Rect piece : pieces_to_gather(canvas.tile)) {
        const std::vector<Rect> sources = patches(custom_.reaches[0].footprint(piece));
        for (const Rect source : sources) {
          std::vector<Rect> cells(custom_.reaches.size(), piece);
          cells[0] = source;
          shop_.agenda.add([=, this, sweeps = sources.size() > 1] {
            recipe_.sweeps = sweeps;
            draw_piece(canvas, piece, cells);
          });
        }
      }
      return;
    }
    for (const Rect piece :
         cut_to_fit(canvas.tile, {1, 1}, [&](Rect cells) { return load(cells); })) {
      std::vector<Rect> cells;
      for (const Reach &reach : custom_.reaches) {
        cells.push_back(reach.footprint(piece));
      }
      shop_.agenda.add([=, this] { draw_piece(canvas, piece, cells); });
    }
  }

  void expect_whole_loops(const storage::Tiles &result) const {
    if (!recipe_.watches_loops) {
      return;
    }
    std::vector<float> values(static_cast<std::size_t>(node_.grid().size()));
    result.read(std::as_writable_bytes(std::span(values)));
    if (std::find(values.begin(), values.end(), shading::cut_short) != values.end()) {
      fail_at_cut_loops(custom_.name);
    }
  }

private:
  [[nodiscard]] const storage::Tiles &input(std::size_t n) const {
    return *node_.inputs()[n]->as<storage::Tiles>();
  }

  /// A piece is drawn once for each patch that it may read, so it is halved while that saves work.
  [[nodiscard]] std::vector<Rect> pieces_to_gather(Rect tile) const {
    constexpr Count cost_of_a_draw = 2048;
    const auto cost = [&](Rect piece) {
      const Count sources =
          piece.area() > 0 ? std::ssize(patches(custom_.reaches[0].footprint(piece))) : 0;
      // A sweep draws each lane apart.
      return (piece.area() + cost_of_a_draw) * sources * (sources > 1 ? 2 : 1);
    };
    std::vector<Rect> pieces;
    for (std::vector<Rect> open{tile}; !open.empty();) {
      const Rect next = open.back();
      open.pop_back();
      const auto across = halves(next, &Rect::x, 1);
      const auto down = halves(next, &Rect::y, 1);
      const auto both = [&](const std::array<Rect, 2> &parts) {
        return cost(parts[0]) + cost(parts[1]);
      };
      if (const auto &parts = both(across) < both(down) ? across : down;
          both(parts) * 8 < cost(next) * 7) {
        open.insert(open.end(), parts.begin(), parts.end());
      } else {
        pieces.push_back(next);
      }
    }
    return pieces;
  }

  /// Parts of the first input that each fit a texture, with all that one element reads in one.
  [[nodiscard]] std::vector<Rect> patches(Rect cells) const {
    if (custom_.overlap == 0 || input(0).in_one_tile(cells)) {
      return input(0).touching(cells);
    }
    const Point tile = capabilities_.tile_cells();
    std::vector<Rect> parts = cut(cells, {tile.x - custom_.overlap, tile.y - custom_.overlap});
    for (Rect &part : parts) {
      part = Rect{{part.x.begin, part.x.end + custom_.overlap},
                  {part.y.begin, part.y.end + custom_.overlap}} &
             cells;
    }
    return parts;
  }

  [[nodiscard]] double load(Rect piece) const {
    double most = 0;
    for (std::size_t n = 0; n < custom_.reaches.size(); ++n) {
      most = std::max(most, input_load(node_, n, piece, capabilities_));
    }
    return most;
  }

  /// `cells` are those that it reads of each input.
  void draw_piece(const Canvas &canvas, Rect piece, const std::vector<Rect> &cells) {
    std::vector<storage::Window> windows;
    windows.reserve(cells.size());
    for (const Rect wanted : cells) {
      windows.push_back(input(windows.size()).window(wanted));
    }
    const Shaders::Pointer shader = shop_.shaders.of(recipe_);
    expect_within_limits(node_, shader->cost, capabilities_);
    const Grid &grid = node_.grid();
    const bool apart = recipe_.draws_lanes_apart();
    const Count draws =
        !apart ? 1 : (grid.has_pixels() ? grid.channels : std::min<Count>(lanes, grid.columns));
    for (int lane = 0; lane < draws; ++lane) {
      shop_.painter.paint(
          {canvas, piece, piece.corner(),
           custom_.code.loops ? std::nullopt : std::optional(shader->cost.work() * lanes),
           apart ? std::optional(lane) : std::nullopt,
           [=, this] { prepare(shader, windows, piece, lane); }},
          shop_.agenda);
    }
  }

  void prepare(const Shaders::Pointer &shader, const std::vector<storage::Window> &windows,
               Rect piece, int lane) const {
    gl::Program &program = shop_.painter.use(shader);
    program.set("numbers", custom_.code.numbers);
    program.set("integers", custom_.code.integers);
    program.set("extent", std::array{to_int(piece.x.begin), to_int(piece.y.begin),
                                     to_int(node_.grid().columns), lane});
    for (std::size_t n = 0; n < windows.size(); ++n) {
      const Rect held = windows[n].cells;
      shop_.painter.bind(n, windows[n], input(n).format(), held.corner());
      program.set(fmt::format("origin{}", n),
                  std::array{to_int(held.x.begin), to_int(held.y.begin)});
      program.set(fmt::format("held{}", n),
                  std::array{0.0F, static_cast<float>(held.x.size() - 1), 0.0F,
                             static_cast<float>(held.y.size() - 1)});
    }
  }

  const Node &node_;
  const Custom &custom_;
  const Capabilities &capabilities_;
  Workshop shop_;
  shading::CustomRecipe recipe_;
};

} // namespace

void fail_at_cut_loops(std::string_view operation) {
  fail("{}: the driver cut its loops short; llvmpipe has a limit of 65,535 iterations for one "
       "element. Spread the work over several passes",
       operation);
}

void run_custom(const Node &node, storage::Tiles &result, const Workshop &shop) {
  const auto run = std::make_shared<CustomRun>(node, shop);
  for (const Rect tile : result.all()) {
    shop.agenda.add([run, tile, &result] {
      run->draw_tile(
          {.targets = {result.window(tile).texture}, .format = &result.format(), .tile = tile});
    });
  }
  shop.agenda.add([run, &result] { run->expect_whole_loops(result); });
}

void check_custom(const Node &node, const Capabilities &capabilities, Painter &painter,
                  Shaders &shaders) {
  const Point middle{node.grid().cells().x / 2, node.grid().cells().y / 2};
  for (std::size_t n = 0; n < node.inputs().size(); ++n) {
    input_load(node, n, {{middle.x, middle.x + 1}, {middle.y, middle.y + 1}}, capabilities);
  }
  const Shaders::Pointer shader = shaders.of(recipe_of(node, capabilities));
  expect_within_limits(node, shader->cost, capabilities);
  painter.use(shader);
}

} // namespace gpgpu::graph
