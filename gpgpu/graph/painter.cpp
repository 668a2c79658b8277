#include "graph/painter.hpp"

#include "core/fail.hpp"
#include "gl/errors.hpp"
#include "graph/pace.hpp"
#include "graph/unfit.hpp"
#include "shader/source_text.hpp"

#include <array>

namespace gpgpu::graph {
namespace {

using Floats = std::array<float, 4>;

float to_float(Count n) { return static_cast<float>(n); }

/// Only a known answer from the very program shows that the driver has not substituted a dummy.
void prove(gl::Device &device, gl::Program &program) {
  const Counters counters = device.counters();
  const Rect texel = rect_of({1, 1});
  gl::Texture target(device, {.texel = Texel::rgba8, .size = texel.size()});
  std::array<std::uint8_t, 4> drawn{};
  target.write(texel, std::as_bytes(std::span(drawn)));
  program.set("special", Floats{1, 0, 0, 1});
  device.attach(target.id());
  device.draw(texel);
  target.read(texel, std::as_writable_bytes(std::span(drawn)));
  device.counters() = counters; // They count the user's work.
  if (drawn != shading::proof) {
    throw Rejected("the driver runs a dummy in place of its shader");
  }
}

} // namespace

Painter::Painter(gl::Device &device, std::function<void(std::string_view)> on_shader)
    : device_(device), on_shader_(std::move(on_shader)) {}

Painter::Compiled Painter::compile(const shading::Shader &shader) {
  if (on_shader_) {
    on_shader_(shader.fragment);
  }
  try {
    const Stopwatch watch;
    gl::Program program(device_, shader.vertex, shader.fragment);
    program.use();
    if (device_.capabilities().needs_proof()) {
      prove(device_, program);
    }
    using Limits = std::numeric_limits<float>;
    program.set("special", Floats{1, Limits::infinity(), Limits::quiet_NaN(), 0});
    if (compile_time_) {
      compile_time_->since_timing += watch.elapsed();
    }
    return {std::move(program), watch.elapsed()};
  } catch (const gl::CompileError &error) {
    throw Error(shading::explain(error.what(),
                                 error.is_in_vertex_shader ? shader.vertex : shader.fragment));
  } catch (const gl::LinkError &error) {
    throw Rejected(fmt::format("the driver cannot link its shader: {}", error.what()));
  }
}

gl::Program &Painter::use(const Shaders::Pointer &shader) {
  if (shader != shader_) {
    current_ = programs_.get(shader->fragment, [&] { return compile(*shader); });
    shader_ = shader;
  }
  device_.counters().live_programs = static_cast<Count>(programs_.size());
  current_->program.use();
  next_unit_ = 0;
  return current_->program;
}

void Painter::clear(const gl::Texture &target) {
  device_.attach(target.id());
  device_.clear();
}

void Painter::bind(std::size_t n, const storage::Window &window, const Format &format,
                   Point anchor) {
  current_->program.set(fmt::format("input{}", n), *window.texture, next_unit_++);
  const gl::TextureSpec &spec = window.texture->spec();
  const Count x =
      (anchor.x - window.cells.x.begin) * format.texels_per_cell / format.cells_per_texel;
  const Count y = anchor.y - window.cells.y.begin;
  const std::string name = fmt::format("window{}", n);
  if (spec.linear) {
    current_->program.set(
        name, std::array{static_cast<int>(y * spec.size.x + x), static_cast<int>(spec.size.x)});
  } else {
    // 16-bit arithmetic holds the centres of texels only up to 1024.
    const Count furthest =
        std::max({std::abs(x), std::abs(y), std::abs(x - spec.size.x), std::abs(y - spec.size.y)});
    if (device_.capabilities().has_half_floats() && furthest >= 1024) {
      throw Unfit("resize", "the device's arithmetic cannot address pixels that lie so far apart");
    }
    current_->program.set(name, Floats{to_float(x) + 0.5F, to_float(y) + 0.5F,
                                       1 / to_float(spec.size.x), 1 / to_float(spec.size.y)});
  }
}

void Painter::draw_quad(const Stroke &stroke, Rect band) {
  const Canvas &canvas = stroke.canvas;
  const auto fragments = [&](Point origin) {
    return canvas.format->texels(band.relative_to(origin)).in_groups_of({1, canvas.block().y});
  };
  std::vector<unsigned> targets;
  for (const storage::Lease &target : canvas.targets) {
    targets.push_back(target->id());
  }
  device_.attach(targets);
  if (canvas.has_one_quad) {
    device_.draw_part(canvas.tile, band);
    return;
  }
  const Rect area = fragments(stroke.anchor);
  current_->program.set("area", Floats{to_float(area.x.begin), to_float(area.y.begin),
                                       to_float(area.x.size()), to_float(area.y.size())});
  device_.draw(fragments(canvas.tile.corner()), stroke.lane);
}

void Painter::draw_band(const Stroke &stroke, Rect band) {
  if (!std::exchange(current_->has_drawn, true) && compile_time_) {
    // Drivers leave much of a compile to the first draw, so one fragment is drawn ahead.
    device_.finish();
    const Stopwatch watch;
    draw_quad(stroke,
              band & rect_of(stroke.canvas.block()).relative_to({-band.x.begin, -band.y.begin}));
    device_.finish();
    --device_.counters().draws;
    compile_time_->in_all += current_->time + watch.elapsed();
    compile_time_->since_timing += watch.elapsed();
  }
  draw_quad(stroke, band);
}

void Painter::paint(Stroke stroke, Agenda &agenda) {
  const Point block = stroke.canvas.block();
  std::optional<Count> most_cells;
  if (stroke.work) {
    most_cells = device_.capabilities().draw_work / std::max<Count>(*stroke.work, 1) * block.x *
                 block.y / stroke.canvas.format->texels_per_cell;
  }
  const Pace pace(stroke.piece, block, most_cells);
  agenda.add([this, &agenda,
              painting = std::make_shared<std::pair<Stroke, Pace>>(std::move(stroke), pace)] {
    draw_next(painting, agenda);
  });
}

// NOLINTNEXTLINE(misc-no-recursion): it only adds itself to the agenda.
void Painter::draw_next(const std::shared_ptr<std::pair<Stroke, Pace>> &painting, Agenda &agenda) {
  auto &[stroke, pace] = *painting;
  if (const Rect band = pace.next(agenda); band.area() > 0) {
    stroke.prepare();
    const bool is_first = !current_->has_drawn;
    const Stopwatch watch;
    draw_band(stroke, band);
    agenda.cells_drawn += band.area();
    if (!pace.is_timed(agenda)) {
      device_.flush();
    } else if (device_.finish(); !is_first) { // The first draw of a program also compiles it.
      pace.took(band, watch.elapsed());
    }
  }
  if (!pace.is_done()) {
    agenda.add([this, &agenda, painting] { draw_next(painting, agenda); });
  }
}

std::vector<Rect> cut_to_fit(Rect piece, Point block, const std::function<double(Rect)> &load) {
  std::vector<Rect> fitting;
  for (std::vector<Rect> open{piece}; !open.empty();) {
    const Rect next = open.back();
    open.pop_back();
    const auto across = halves(next, &Rect::x, block.x);
    const auto down = halves(next, &Rect::y, block.y);
    if (load(next) <= 1 || (across[1].area() == 0 && down[1].area() == 0)) {
      fitting.push_back(next);
      continue;
    }
    // The cut that helps most; where neither helps yet, the one across the longer side.
    const auto badness = [&](const std::array<Rect, 2> &parts, Count side) {
      const bool is_cut = parts[1].area() > 0;
      return std::tuple(!is_cut, is_cut ? std::max(load(parts[0]), load(parts[1])) : 0, -side);
    };
    const auto &parts =
        badness(across, next.x.size()) < badness(down, next.y.size()) ? across : down;
    open.insert(open.end(), parts.rbegin(), parts.rend());
  }
  return fitting;
}

} // namespace gpgpu::graph
