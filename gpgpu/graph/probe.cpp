#include "graph/probe.hpp"

#include "core/fail.hpp"
#include "gl/program.hpp"
#include "gl/texture.hpp"
#include "shader/embedded.hpp"
#include "shader/library.hpp"

#include <algorithm>
#include <array>

namespace gpgpu::graph {
namespace {

template <class Number> using Row = std::array<std::array<Number, 4>, float_bits>;

template <class Number> Row<Number> drawn(gl::Device &device, Texel texel) {
  const Rect area = rect_of({float_bits, 1});
  const gl::Texture target(device, {.texel = texel, .size = area.size()});
  device.attach(target.id());
  device.draw(area);
  Row<Number> row{};
  target.read(area, std::as_writable_bytes(std::span(row)));
  return row;
}

} // namespace

Capabilities measure(gl::Device &device) {
  const gl::Device::Turn turn(device);
  const Counters counters = device.counters();
  const shading::Shader shader =
      shading::Library(device.capabilities())
          .link({{"vec4", "ones"}, {"ivec4", "neighbours"}}, shading::embedded("dialect/probe"));
  gl::Program program(device, shader.vertex, shader.fragment);
  program.use();
  program.set("area", std::array<float, 4>{0, 0, float_bits, 1});
  program.set("ones", std::array<float, 4>{1, 1, 1, 1});
  program.set("neighbours", std::array{1 << float_bits, (1 << float_bits) + 1});

  const Row<std::uint8_t> answers = drawn<std::uint8_t>(device, Texel::rgba8);
  const auto passed = [&](std::size_t test) {
    return static_cast<int>(std::count_if(answers.begin(), answers.end(),
                                          [&](const auto &texel) { return texel[test] == 255; }));
  };
  Capabilities found;
  found.precision_bits = passed(0);
  // Mesa 22's llvmpipe for 32-bit ARM has been seen to return x for floor(x).
  if (found.precision_bits < 10) {
    fail("{} gives wrong answers to simple arithmetic; with Mesa, GALLIUM_DRIVER=softpipe selects "
         "another renderer",
         device.info().name);
  }
  found.wide_integers = passed(2) == float_bits;
  found.float_textures =
      device.capabilities().float_textures &&
      drawn<float>(device, Texel::rgba32f).back()[3] == 1 + std::numeric_limits<float>::epsilon();
  // Packing floats into bytes takes exact powers of two, and some hundred instructions a pass.
  const bool can_pack = passed(1) == float_bits && device.capabilities().shader.instructions >= 512;
  found.float_work = found.precision_bits == float_bits && (found.float_textures || can_pack);
  device.counters() = counters; // They count the user's work.
  return found;
}

} // namespace gpgpu::graph
