#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/device.hpp>
#include <gpgpu/kernel.hpp>
#include <gpgpu/trace.hpp>

#include <complex>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

namespace gpgpu {

namespace graph {
class Engine;
}

/// One device, with its textures and compiled programs. It and its arrays belong to the thread that
/// opened it. Copies share the device, which closes when the last copy and the last array are gone.
class Context {
public:
  explicit Context(const Options &options = {});
  /// Works in the OpenGL context that is current on this thread, which must be so at each later
  /// call. Its state is set aside during a call, and is then as it was. See <gpgpu/host.hpp>.
  static Context adopt(Options options = {});

  /// Copies row-major `values` to the device.
  [[nodiscard]] Array array(const Shape &shape, std::span<const float> values) const;
  [[nodiscard]] Array array(const Shape &shape, std::initializer_list<float> values) const;
  [[nodiscard]] Array array(const Shape &shape, std::span<const std::complex<float>> values) const;
  /// `value` everywhere. It takes no memory.
  [[nodiscard]] Array full(const Shape &shape, float value) const;
  [[nodiscard]] Array zeros(const Shape &shape) const;
  /// 0, 1, ... up to but without `n`.
  [[nodiscard]] Array arange(std::int64_t n) const;
  [[nodiscard]] Array eye(std::int64_t n) const;
  /// The frequency of each element of an `fft` of `n` samples that are `spacing` apart.
  [[nodiscard]] Array fftfreq(std::int64_t n, float spacing = 1) const;
  /// Random multiples of 2^-24 from 0 up to 1. A shape and a seed give the same on every device.
  [[nodiscard]] Array uniform(const Shape &shape, std::uint64_t seed = 0) const;
  /// Random numbers with mean 0 and variance 1.
  [[nodiscard]] Array normal(const Shape &shape, std::uint64_t seed = 0) const;

  /// Copies a picture, height x width or height x width x channels with row 0 on top and no padding
  /// between rows. Its levels become values from 0 to 1.
  [[nodiscard]] Array image(const Shape &shape, std::span<const std::uint8_t> levels,
                            Alpha alpha = Alpha::straight) const;
  [[nodiscard]] Array image(const Shape &shape, std::span<const std::uint16_t> levels,
                            Alpha alpha = Alpha::straight) const;

  /// Like the free `kernel`, for a body that reads no array.
  [[nodiscard]] Array kernel(std::string_view body, const Shape &shape, const Inputs &inputs = {},
                             const KernelOptions &options = {}) const;

  /// Turns `element`, which takes one `Traced` index per axis, into a shader:
  ///
  ///     gpu.generate(u.shape(), [&](auto y, auto x) { return u(y, x + 1) - u(y, x); })
  ///
  /// The lambda is called once, here. See trace.hpp for what it may do.
  template <class Element>
  [[nodiscard]] Array generate(const Shape &shape, Element element,
                               const KernelOptions &options = {}) const {
    const std::vector<Traced> at{Traced::index(), Traced::index(), Traced::index()};
    if constexpr (std::invocable<Element, Traced>) {
      return generate_traced(shape, {at[0]}, element(at[0]), options);
    } else if constexpr (std::invocable<Element, Traced, Traced>) {
      return generate_traced(shape, {at[0], at[1]}, element(at[0], at[1]), options);
    } else {
      return generate_traced(shape, at, element(at[0], at[1], at[2]), options);
    }
  }

  /// Waits for all work that has been started.
  void finish() const;
  /// Frees the textures that wait to be reused, as is useful before work of other sizes.
  void trim() const;
  [[nodiscard]] Counters counters() const;
  [[nodiscard]] DeviceInfo info() const;

  /// The library's own view of the device.
  [[nodiscard]] const std::shared_ptr<graph::Engine> &engine() const { return engine_; }

private:
  [[nodiscard]] Array generate_traced(const Shape &shape, const std::vector<Traced> &indices,
                                      const Traced &element, const KernelOptions &options) const;

  std::shared_ptr<graph::Engine> engine_;
};

} // namespace gpgpu
