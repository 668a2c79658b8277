#include "core/fail.hpp"
#include "gl/open.hpp"
#include "graph/probe.hpp"
#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/context.hpp>
#include <gpgpu/elementwise.hpp>

#include <algorithm>

namespace gpgpu {
namespace {

Bounds bounds_of(std::span<const std::uint8_t> /*levels*/, int bits) {
  return {0, 1, rounding_error(1, bits), Bounds::Values::levels, true};
}

/// A few numbers, such as a factor for each channel, may be a part of picture work.
Bounds bounds_of(std::span<const float> values, int bits) {
  return values.size() <= lanes ? ops::bounds_of_values(values, bits) : Bounds{};
}

template <class Element>
ops::Value uploaded(const std::shared_ptr<graph::Engine> &engine, std::string_view operation,
                    const Shape &shape, std::span<const Element> elements) {
  if (std::ssize(elements) != shape.size()) {
    fail("{}: expected {} values for shape {}, got {}", operation, shape.size(), shape,
         elements.size());
  }
  const Precision precision = sizeof(Element) == 1 ? Precision::byte : Precision::full;
  const Capabilities &capabilities = engine->capabilities();
  return {engine, shape,
          engine->upload(ops::grid_of(shape, capabilities), precision, std::as_bytes(elements),
                         bounds_of(elements, capabilities.precision_bits))};
}

template <class Element>
Array uploaded_picture(const std::shared_ptr<graph::Engine> &engine, const Shape &shape,
                       std::span<const Element> elements, const PictureInfo &info) {
  if (!ops::is_picture_shape(shape)) {
    fail("image: expected height x width, perhaps x 1 to 4 channels, got shape {}", shape);
  }
  ops::Value value = uploaded(engine, "image", shape, elements);
  value.meaning = {.kind = ops::Meaning::Kind::picture, .info = info};
  return Array(std::move(value));
}

} // namespace

Context::Context(const Options &options) : engine_(std::make_shared<graph::Engine>(options)) {}

Context Context::adopt(Options options) {
  options.device = gl::hosts_device;
  return Context(options);
}

Array Context::array(const Shape &shape, std::span<const float> values) const {
  constexpr std::size_t most_kept = 4096;
  const ops::Value value = uploaded(engine_, "array", shape, values);
  if (values.size() <= most_kept) {
    value.node->keep_host_copy(values);
  }
  return Array(value);
}

Array Context::array(const Shape &shape, std::initializer_list<float> values) const {
  return array(shape, std::span(values.begin(), values.size()));
}

Array Context::array(const Shape &shape, std::span<const std::complex<float>> values) const {
  std::vector<float> re;
  std::vector<float> im;
  for (const std::complex<float> value : values) {
    re.push_back(value.real());
    im.push_back(value.imag());
  }
  return complex(array(shape, re), array(shape, im));
}

Array Context::full(const Shape &shape, float value) const {
  return Array({engine_, shape,
                ops::constant(*engine_, ops::grid_of(shape, engine_->capabilities()), value)});
}

Array Context::image(const Shape &shape, std::span<const std::uint8_t> levels, Alpha alpha) const {
  return uploaded_picture(engine_, shape, levels, {.depth = 8, .alpha = alpha});
}

Array Context::image(const Shape &shape, std::span<const std::uint16_t> levels, Alpha alpha) const {
  std::vector<float> values(levels.size());
  std::transform(levels.begin(), levels.end(), values.begin(),
                 [](std::uint16_t level) { return static_cast<float>(level) / 65535; });
  return uploaded_picture<float>(engine_, shape, values, {.depth = 16, .alpha = alpha});
}

void Context::finish() const { engine_->finish(); }

void Context::trim() const { engine_->trim(); }

Counters Context::counters() const { return engine_->counters(); }

DeviceInfo Context::info() const { return engine_->info(); }

std::vector<DeviceInfo> devices() { return gl::headless_devices(graph::measure); }

std::string device_for_rank(int rank, const std::vector<DeviceInfo> &devices) {
  std::vector<std::size_t> gpus;
  for (std::size_t number = 0; number < devices.size(); ++number) {
    if (!devices[number].software) {
      gpus.push_back(number);
    }
  }
  return gpus.empty() ? "" : std::to_string(gpus[floor_mod(rank, std::ssize(gpus))]);
}

} // namespace gpgpu
