#include "cli/commands.hpp"
#include "core/profile.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace gpgpu::cli {
namespace {

using Json = nlohmann::ordered_json;

bool has_memory_limit(const DeviceInfo &device) { return device.memory != Capabilities{}.memory; }

Json as_json(const DeviceInfo &device) {
  return {{"name", device.name},
          {"driver", device.driver},
          {"interface", device.interface},
          {"render_node", device.render_node.empty() ? Json() : Json(device.render_node)},
          {"dialect", device.dialect},
          {"profile", device.profile.empty() ? Json() : Json(device.profile)},
          {"software", device.software},
          {"precision_bits", device.precision_bits},
          {"float_work", device.float_work},
          {"float_textures", device.float_textures},
          {"wide_integers", device.wide_integers},
          {"loops", device.loops},
          {"max_texture", device.max_texture},
          {"targets", device.targets},
          {"samplers", device.samplers},
          {"uniform_vectors", device.uniform_vectors},
          {"instructions", device.instructions},
          {"fetches", device.fetches},
          {"memory", has_memory_limit(device) ? Json(device.memory) : Json()}};
}

void line(std::string_view label, std::string_view value) {
  fmt::print("  {:<17}{}\n", label, value);
}

} // namespace

void describe(const DeviceInfo &device) {
  fmt::print("{}{}\n", device.name, device.software ? ", a software renderer" : "");
  line("Driver", fmt::format("{}, through {}", device.driver, device.interface));
  line("Profile", device.profile.empty() ? "none" : device.profile + ", an imitation");
  line("Shaders", device.dialect + (device.loops ? "" : ", without loops"));
  line("Arithmetic", fmt::format("{} significant bits as measured; float32 has {}",
                                 device.precision_bits, float_bits));
  line("Runs", device.float_work ? "all work" : "only work on 8-bit pictures, within 2 levels");
  if (device.float_work) {
    line("Floats",
         device.float_textures ? "in float textures" : "packed into the bytes of RGBA8 textures");
    line("Integers", device.wide_integers ? "32 bits" : "exact up to 16,777,216");
  }
  line("Largest texture", fmt::format("{0} x {0}; larger arrays are tiled", device.max_texture));
  line("In one pass",
       fmt::format("{} inputs, {} target(s), {} uniform vectors, {} fetches, {} instructions",
                   device.samplers, device.targets, device.uniform_vectors, device.fetches,
                   device.instructions));
  line("Texture memory",
       has_memory_limit(device)
           ? fmt::format("{} MB; further tiles wait on the host", device.memory >> 20)
           : "no limit");
}

void info(const Options &options, bool json) {
  const DeviceInfo device = Context(options).info();
  const std::vector<DeviceInfo> all = devices();
  if (json) {
    Json list = Json::array();
    std::transform(all.begin(), all.end(), std::back_inserter(list), as_json);
    fmt::print("{}\n", Json{{"in_use", as_json(device)}, {"devices", list}}.dump(2));
    return;
  }
  describe(device);
  fmt::print("\nDevices without a display, for --device:\n");
  for (std::size_t number = 0; number < all.size(); ++number) {
    line(std::to_string(number), fmt::format("{}  {}", all[number].name, all[number].render_node));
  }
  fmt::print("\nProfiles, for --profile:\n");
  for (const Profile &profile : profiles()) {
    line(profile.name, profile.description);
  }
}

} // namespace gpgpu::cli
