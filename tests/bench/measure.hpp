#pragma once

#include "workloads.hpp"

#include <gpgpu/context.hpp>

#include <filesystem>
#include <map>
#include <optional>

namespace bench {

constexpr const char *copying = "uniform sampler2D a; out vec4 c; void main() { c = texelFetch(a, "
                                "ivec2(gl_FragCoord.xy), 0); }";

/// All in milliseconds.
struct Times {
  double first = 0; ///< With the compiles.
  double upload = 0;
  double draw = 0;
  double read_back = 0;
  double floor = 0;
  std::optional<double> command{};
};

/// The median of 3 to 11 calls, after one to warm up.
double median_ms(const std::function<void()> &work);

/// Throws if it fails.
void run_program(const std::vector<std::string> &arguments,
                 const std::string &program = GPGPU_PROGRAM);

/// Times workloads on one device.
class Meter {
public:
  /// With a `folder` for its files, it also times the command line.
  Meter(gpgpu::Options options, std::filesystem::path folder);

  Times measure(const Workload &workload, const gpgpu::Shape &shape);

private:
  /// A copy in bare OpenGL that reads and writes this many bytes in all.
  double floor_for(std::int64_t bytes);
  double command_time(const std::string &expression,
                      const std::map<std::string, gpgpu::Array> &inputs, bool gives_picture);

  gpgpu::Options options_;
  std::filesystem::path folder_;
  gpgpu::Context gpu_;
  std::map<std::int64_t, double> floors_;
};

} // namespace bench
