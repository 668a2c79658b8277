#include "core/options.hpp"

#include "core/fail.hpp"
#include "core/profile.hpp"

#include <charconv>
#include <cstdlib>

namespace gpgpu {
namespace {

constexpr int least_texture = 16;
constexpr Count least_memory = Count{1} << 20;

std::string environment(const char *name) {
  const char *value = std::getenv(name); // NOLINT(concurrency-mt-unsafe)
  return value != nullptr ? value : "";
}

Count amount_in_environment(const char *name) {
  const std::string text = environment(name);
  return text.empty() ? 0 : parse_amount(text, name);
}

} // namespace

Count parse_amount(std::string_view text, std::string_view what) {
  std::uint32_t number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view unit = text.substr(static_cast<std::size_t>(rest - text.data()));
  Count scale = 1;
  for (const std::string prefix : {"", "K", "M", "G"}) {
    if (error == std::errc() && (unit == prefix || unit == prefix + "B")) {
      return number * scale;
    }
    scale *= 1024;
  }
  fail("{}: expected a whole number, perhaps with K, M or G after it, got '{}'", what, text);
}

Options completed(Options options) {
  if (options.device.empty()) {
    options.device = environment("GPGPU_DEVICE");
  }
  if (options.profile.empty()) {
    options.profile = environment("GPGPU_PROFILE");
  }
  if (options.max_texture == 0) {
    options.max_texture = static_cast<int>(
        std::min<Count>(amount_in_environment("GPGPU_MAX_TEXTURE"), Capabilities{}.max_texture));
  }
  if (options.memory == 0) {
    options.memory = amount_in_environment("GPGPU_MEMORY");
  }
  if (!options.fallback) {
    options.fallback = options.device.empty() && options.profile.empty();
  }
  if (!options.on_notice) {
    options.on_notice = [](std::string_view notice) { fmt::print(stderr, "gpgpu: {}\n", notice); };
  }
  if (options.max_texture != 0 && options.max_texture < least_texture) {
    fail("max texture: expected at least {}, got {}", least_texture, options.max_texture);
  }
  if (options.memory != 0 && options.memory < least_memory) {
    fail("memory: expected at least 1M, got {} bytes", options.memory);
  }
  return options;
}

Capabilities limits_of(const Options &options) {
  Capabilities limits =
      options.profile.empty() ? Capabilities{} : profile_named(options.profile).limits;
  if (options.max_texture != 0) {
    limits.max_texture = std::min(limits.max_texture, options.max_texture);
  }
  if (options.memory != 0) {
    limits.memory = options.memory;
  }
  return limits;
}

} // namespace gpgpu
