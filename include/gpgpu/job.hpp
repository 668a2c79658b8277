#pragma once

#include <gpgpu/context.hpp>

#include <chrono>
#include <memory>

/// Work and read-back that do not hold up a program's frames.
namespace gpgpu {

/// Evaluates an array in slices of time. Between them, the `Context` is free for other work.
///
///     Job job(matmul(a, b));
///     while (!job.run_for(2ms)) draw_a_frame();
///
/// An operation that waits for the device, as a solver or `canny` does, has done so by the time
/// there is a job.
class Job {
public:
  explicit Job(const Array &x);
  /// A chain of more than 48 steps, as in a `sort`, starts while it is written. In `work` it does
  /// not, up to 1000.
  Job(const Context &gpu, const std::function<Array()> &work);
  /// Copies are the same job.
  Job(const Job &) = default;
  Job &operator=(const Job &) = default;

  /// Draws for about this long, waits for that, and tells whether the result is complete. It always
  /// gets a little further. A shader's first compile cannot be cut.
  bool run_for(std::chrono::duration<double> budget);
  [[nodiscard]] bool is_done() const;
  /// An estimate from 0 to 1, which never falls.
  [[nodiscard]] double progress() const;
  /// Frees the pass that is under way, and lets go of the array. `run_for` and `result` then throw.
  void cancel();
  /// The array. If it is not complete, reading it does the rest at once.
  [[nodiscard]] const Array &result() const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

/// Starts the work for an array and its copy to the host. With OpenGL 3.3 that goes through pixel
/// buffers and a fence. An older device is always ready, and waits in `read`.
class Readback {
public:
  explicit Readback(const Array &x);
  Readback(const Readback &) = default;
  Readback &operator=(const Readback &) = default;

  /// Whether `read` would return without waiting for the device.
  [[nodiscard]] bool is_ready() const;
  /// As `Array::read`. Levels need an array that has 8 bits, as `quantize(x, 8)` does.
  void read(std::span<float> out) const;
  void read(std::span<std::uint8_t> out) const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

} // namespace gpgpu
