#include "core/fail.hpp"
#include "graph/run.hpp"
#include "graph/unfit.hpp"
#include "shader/user_code.hpp"

#include <array>
#include <bit>
#include <cstring>

namespace gpgpu::graph {
namespace {

void expect_one_texture(const Node &node, const Node &picture, const Capabilities &capabilities) {
  const Point size = picture.grid().cells();
  if (std::max(size.x, size.y) > capabilities.max_texture) {
    throw Unfit(node.name(), fmt::format("it needs a picture of {} x {} in one texture, and the "
                                         "device's have at most {} texels a side",
                                         size.x, size.y, capabilities.max_texture));
  }
  if (picture.precision() == Precision::full &&
      &capabilities.format_for(Precision::full) != &formats::floats) {
    throw Unfit(node.name(), "it needs float textures, for a FLOAT buffer or an input of more than "
                             "8 bits, and the device has none");
  }
  const auto is_round = [](Count side) { return std::has_single_bit(std::uint64_t(side)); };
  const gl::Sampling &sampling = node.as<Foreign>()->sampling;
  if (&picture != &node && !capabilities.repeats_any_texture &&
      (sampling.border != Border::edge || sampling.mipmaps) &&
      !(is_round(size.x) && is_round(size.y))) {
    throw Unfit(node.name(), "the device repeats only textures whose sides are powers of two; "
                             "border=edge needs none");
  }
}

gl::Program &program_of(const Node &node, const Capabilities &capabilities, Painter &painter,
                        Shaders &shaders) {
  try {
    return painter.use(shaders.of(*node.as<Foreign>()->code));
  } catch (const Rejected &) {
    throw;
  } catch (const Error &error) {
    if (capabilities.dialect == Dialect::gl33) {
      throw;
    }
    throw Unfit(fmt::format("{} in {}", node.name(), language_of(capabilities.dialect)),
                error.what());
  }
}

/// A colour that is not likely to be drawn, as the target will hold it.
std::vector<std::byte> set_alarm(gl::Program &program, Texel texel, std::uint8_t variant) {
  const std::array<std::uint8_t, 4> levels{173, variant, 91, 2};
  std::array<float, 4> colour{};
  std::transform(levels.begin(), levels.end(), colour.begin(),
                 [](std::uint8_t level) { return static_cast<float>(level) / 255; });
  program.set(std::string(shading::foreign_alarm), colour);
  const std::span<const std::byte> bytes =
      texel == Texel::rgba8 ? std::span<const std::byte>(as_bytes(std::span(levels)))
                            : as_bytes(std::span(colour));
  return {bytes.begin(), bytes.end()};
}

bool holds(const gl::Texture &texture, std::span<const std::byte> texel) {
  std::vector<std::byte> all(static_cast<std::size_t>(texture.spec().bytes()));
  texture.read(rect_of(texture.spec().size), all);
  for (std::size_t at = 0; at < all.size(); at += texel.size()) {
    if (all[at] == texel[0] && std::memcmp(&all[at], texel.data(), texel.size()) == 0) {
      return true;
    }
  }
  return false;
}

/// Returns whether the alarm was drawn.
bool draw(const Node &node, const Canvas &canvas, std::uint8_t alarm_variant, storage::Pool &pool,
          Painter &painter, Shaders &shaders) {
  const Foreign &foreign = *node.as<Foreign>();
  std::vector<storage::Lease> inputs;
  std::vector<gl::Filtering> filters;
  for (const NodePtr &input : node.inputs()) {
    inputs.push_back(input->as<storage::Tiles>()->window(rect_of(input->grid().cells())).texture);
    filters.emplace_back(*inputs.back(), foreign.sampling, painter.device());
  }
  gl::Program &program = program_of(node, pool.capabilities(), painter, shaders);
  const auto ported = [&](const std::string &name) {
    return program.has(shading::user_name(name)) ? shading::user_name(name) : name;
  };
  for (std::size_t n = 0; n < inputs.size(); ++n) {
    program.set(ported(foreign.samplers[n]), *inputs[n], static_cast<int>(n));
  }
  for (const Foreign::Uniform &uniform : foreign.uniforms) {
    program.set(ported(uniform.name), uniform.type, uniform.values);
  }
  const gl::Texture &target = *canvas.targets[0];
  const std::vector<std::byte> alarm = set_alarm(program, target.spec().texel, alarm_variant);
  painter.clear(target);
  painter.draw_timed(canvas, canvas.tile, {}, {});
  return foreign.code->loops() && pool.capabilities().software && holds(target, alarm);
}

} // namespace

storage::Tiles run_foreign(const Node &node, storage::Pool &pool, Painter &painter,
                           Shaders &shaders) {
  check_foreign(node, pool.capabilities(), painter, shaders);
  const Format &format = pool.capabilities().format_for(node.precision());
  storage::Tiles result(pool, node.grid(), format);
  const Rect all = rect_of(node.grid().cells());
  const bool is_tiled = !result.in_one_tile(all);
  const Canvas canvas{
      .targets = {is_tiled ? pool.take({format.texel, all.size()}) : result.window(all).texture},
      .format = &format,
      .tile = all,
      .has_one_quad = true};
  // A shader may draw one alarm's colour by chance, but not also the other's.
  if (draw(node, canvas, 47, pool, painter, shaders) &&
      draw(node, canvas, 211, pool, painter, shaders)) {
    fail_at_cut_loops(node.name());
  }
  if (is_tiled) {
    result.copy_from(*canvas.targets[0]);
  }
  return result;
}

void check_foreign(const Node &node, const Capabilities &capabilities, Painter &painter,
                   Shaders &shaders) {
  expect_one_texture(node, node, capabilities);
  for (const NodePtr &input : node.inputs()) {
    expect_one_texture(node, *input, capabilities);
  }
  if (std::ssize(node.inputs()) > capabilities.shader.samplers) {
    throw Unfit(node.name(), fmt::format("it reads {} pictures, and the device has {} samplers",
                                         node.inputs().size(), capabilities.shader.samplers));
  }
  program_of(node, capabilities, painter, shaders);
}

} // namespace gpgpu::graph
