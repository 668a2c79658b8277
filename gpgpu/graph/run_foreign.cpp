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
  if (picture.precision() == Precision::full && !capabilities.has_plain_floats()) {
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

/// A colour that is not likely to be drawn. A shader may draw one by chance, but not both.
class Alarm {
public:
  explicit Alarm(bool is_second)
      : levels_{173, static_cast<std::uint8_t>(is_second ? 211 : 47), 91, 2} {
    std::transform(levels_.begin(), levels_.end(), colour_.begin(),
                   [](std::uint8_t level) { return static_cast<float>(level) / 255; });
  }

  [[nodiscard]] std::span<const float> colour() const { return colour_; }
  [[nodiscard]] std::span<const std::byte> as_stored(Texel texel) const {
    return texel == Texel::rgba8 ? as_bytes(std::span<const std::uint8_t>(levels_))
                                 : as_bytes(colour());
  }

private:
  std::array<std::uint8_t, 4> levels_;
  std::array<float, 4> colour_{};
};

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

void prepare(const Node &node, const std::vector<storage::Lease> &inputs, const Alarm &alarm,
             const Workshop &shop) {
  const Foreign &foreign = *node.as<Foreign>();
  gl::Program &program = program_of(node, shop.pool.capabilities(), shop.painter, shop.shaders);
  const auto ported = [&](const std::string &name) {
    return program.has(shading::user_name(name)) ? shading::user_name(name) : name;
  };
  for (std::size_t n = 0; n < inputs.size(); ++n) {
    program.set(ported(foreign.samplers[n]), *inputs[n], static_cast<int>(n));
  }
  for (const Foreign::Uniform &uniform : foreign.uniforms) {
    program.set(ported(uniform.name), uniform.type, uniform.values);
  }
  program.set(std::string(shading::foreign_alarm), alarm.colour());
}

// NOLINTNEXTLINE(misc-no-recursion): there is one second try.
void draw(const Node &node, const Canvas &canvas, bool is_second_try, const Workshop &shop) {
  const Foreign &foreign = *node.as<Foreign>();
  const auto filters = std::make_shared<std::vector<gl::Filtering>>();
  std::vector<storage::Lease> inputs;
  for (const NodePtr &input : node.inputs()) {
    inputs.push_back(input->as<storage::Tiles>()->window(rect_of(input->grid().cells())).texture);
    filters->emplace_back(inputs.back(), foreign.sampling, shop.painter.device());
  }
  const Alarm alarm(is_second_try);
  shop.painter.clear(*canvas.targets[0]);
  shop.painter.paint(
      {canvas,
       canvas.tile,
       {},
       std::nullopt,
       std::nullopt,
       [&node, inputs, alarm, shop, filters] { prepare(node, inputs, alarm, shop); }},
      shop.agenda);
  if (!foreign.code->loops() || !shop.pool.capabilities().software) {
    return;
  }
  shop.agenda.add([=, &node] {
    if (holds(*canvas.targets[0], alarm.as_stored(canvas.format->texel))) {
      is_second_try ? fail_at_cut_loops(node.name()) : draw(node, canvas, true, shop);
    }
  });
}

} // namespace

void run_foreign(const Node &node, storage::Tiles &result, const Workshop &shop) {
  check_foreign(node, shop.pool.capabilities(), shop.painter, shop.shaders);
  const Format &format = result.format();
  const Rect all = rect_of(node.grid().cells());
  const bool is_tiled = !result.in_one_tile(all);
  const storage::Lease target =
      is_tiled ? shop.pool.take({format.texel, all.size()}) : result.window(all).texture;
  draw(node, {.targets = {target}, .format = &format, .tile = all, .has_one_quad = true}, false,
       shop);
  if (is_tiled) {
    shop.agenda.add([target, &result] { result.copy_from(target->id()); });
  }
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
