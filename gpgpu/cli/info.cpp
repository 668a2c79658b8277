#include "cli/commands.hpp"
#include "core/profile.hpp"

#include <fmt/format.h>

namespace gpgpu::cli {

void info(const Options &options) {
  const DeviceInfo device = Context(options).info();
  const auto line = [](std::string_view label, const auto &value) {
    fmt::print("  {:<17}{}\n", label, value);
  };
  fmt::print("In use: {}{}\n", device.name, device.software ? ", a software renderer" : "");
  line("Driver", fmt::format("{}, through {}", device.driver, device.interface));
  line("Profile", device.profile.empty() ? "none" : device.profile);
  line("Shaders", device.dialect);
  line("Floats",
       device.float_textures ? "in float textures" : "packed into the bytes of RGBA8 textures");
  line("Largest texture", fmt::format("{0} x {0}; larger arrays are tiled", device.max_texture));
  line("In one pass", fmt::format("{} inputs, {} target(s), {} uniform vectors", device.samplers,
                                  device.targets, device.uniform_vectors));
  line("Texture memory",
       device.memory == Capabilities{}.memory
           ? "no limit"
           : fmt::format("{} MB; further tiles wait on the host", device.memory >> 20));
  fmt::print("\nDevices without a display, for --device:\n");
  int number = 0;
  for (const DeviceInfo &each : devices()) {
    line(std::to_string(number++), each.name);
  }
  fmt::print("\nProfiles, for --profile:\n");
  for (const Profile &profile : profiles()) {
    line(profile.name, profile.description);
  }
}

} // namespace gpgpu::cli
