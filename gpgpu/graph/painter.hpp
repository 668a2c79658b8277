#pragma once

#include "core/lru_cache.hpp"
#include "core/stopwatch.hpp"
#include "gl/program.hpp"
#include "graph/agenda.hpp"
#include "graph/shaders.hpp"
#include "storage/tiles.hpp"

#include <functional>
#include <utility>

namespace gpgpu::graph {

/// Where a piece of a pass is drawn.
struct Canvas {
  std::vector<storage::Lease> targets; ///< Row y of the tile is in target y % their number.
  const Format *format;
  Rect tile;
  /// The quad covers the tile, and a draw is cut out of it: the shader knows nothing of pieces.
  bool has_one_quad = false;

  [[nodiscard]] Point block() const { return {format->cells_per_texel, std::ssize(targets)}; }
};

/// A piece of a pass that one program draws from the same textures.
struct Stroke {
  Canvas canvas;
  Rect piece;
  Point anchor;
  /// Of one fragment. A user's loops leave it unknown.
  std::optional<Count> work;
  std::optional<int> lane;
  /// Uses the program, and sets its uniforms.
  std::function<void()> prepare;
};

class Pace;

/// What fused and custom passes share: programs, the binding of windows, and draws.
class Painter {
public:
  Painter(gl::Device &device, std::function<void(std::string_view)> on_shader);

  /// Compiles `shader` unless that is cached, and makes it the program in use. May throw
  /// `Rejected`.
  gl::Program &use(const Shaders::Pointer &shader);
  [[nodiscard]] const Shaders::Pointer &shader() const { return shader_; }
  [[nodiscard]] gl::Device &device() const { return device_; }
  void clear(const gl::Texture &target);
  /// Gives input n of the program in use its texture; see Writer::load.
  void bind(std::size_t n, const storage::Window &window, const Format &format, Point anchor);
  /// Adds the draws of a stroke, each of which takes a bounded time.
  void paint(Stroke stroke, Agenda &agenda);

  /// Of the programs that drew for the first time. A user's code is compiled when it is given.
  struct CompileTime {
    Seconds in_all{};
    Seconds since_timing{};
  };
  void time_compiles() { compile_time_ = CompileTime{Seconds{}, Seconds{}}; }
  CompileTime take_compile_time() { return *std::exchange(compile_time_, std::nullopt); }

private:
  struct Compiled {
    gl::Program program;
    Seconds time;
    bool has_drawn = false;
  };

  static constexpr std::size_t most_programs = 256;

  Compiled compile(const shading::Shader &shader);
  void draw_quad(const Stroke &stroke, Rect band);
  void draw_band(const Stroke &stroke, Rect band);
  void draw_next(const std::shared_ptr<std::pair<Stroke, Pace>> &painting, Agenda &agenda);
  gl::Device &device_;
  std::function<void(std::string_view)> on_shader_;
  LruCache<Compiled> programs_{most_programs};
  std::shared_ptr<Compiled> current_;
  Shaders::Pointer shader_;
  std::optional<CompileTime> compile_time_;
  int next_unit_ = 0;
};

/// Cuts `piece` at whole blocks until `load` is at most 1 for each part, or the part is one block.
std::vector<Rect> cut_to_fit(Rect piece, Point block, const std::function<double(Rect)> &load);

} // namespace gpgpu::graph
