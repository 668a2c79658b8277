#include "support/device.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace test {

gpgpu::Context open(gpgpu::Options options) {
  if (const char *folder = std::getenv("GPGPU_TEST_SHADERS")) { // NOLINT(concurrency-mt-unsafe)
    std::filesystem::create_directories(folder);
    options.on_shader = [folder = std::filesystem::path(folder)](std::string_view text) {
      std::ofstream(folder / (std::to_string(std::hash<std::string_view>()(text)) + ".frag"))
          << text;
    };
  }
  return gpgpu::Context(options);
}

const gpgpu::Context &gpu() {
  // Never destroyed: the driver may have been unloaded by then.
  static const auto *const shared = new gpgpu::Context(open());
  return *shared;
}

Count passes_for(const Array &x, const gpgpu::Context &context) {
  const Count before = context.counters().passes;
  x.eval();
  return context.counters().passes - before;
}

} // namespace test
