#include "gl/open.hpp"

#include "core/fail.hpp"
#include "core/options.hpp"
#include "gl/api.hpp"

#include <algorithm>
#include <cctype>

namespace gpgpu::gl {
namespace {

/// Null where no dialect serves; `reasons` then gains whatever the driver let us find out.
std::unique_ptr<Device> try_open(const Opener &opener, const Options &options, Measure measure,
                                 std::string &reasons) {
  const Capabilities limits = limits_of(options);
  for (const Dialect dialect : dialects()) {
    if (!options.profile.empty() && dialect != limits.dialect) {
      continue;
    }
    try {
      if (auto context = opener(dialect)) {
        auto device = std::make_unique<Device>(std::move(context), dialect, limits);
        device->limit_to(measure(*device));
        return device;
      }
    } catch (const Error &error) {
      const std::string reason = fmt::format(" {}.", error.what());
      reasons += reasons.ends_with(reason) ? "" : reason;
    }
  }
  return nullptr;
}

bool mentions(std::string_view text, std::string_view part) {
  const auto same = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  return std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

bool matches(const std::string &wanted, const DeviceInfo &device, std::size_t number) {
  if (wanted.empty() || wanted == "window") {
    return true;
  }
  if (wanted.find_first_not_of("0123456789") == std::string::npos) {
    return wanted == std::to_string(number);
  }
  return wanted == "software" ? device.software : mentions(device.name, wanted);
}

} // namespace

std::unique_ptr<Device> open_device(const Options &options, Measure measure) {
  std::vector<Opener> openers = options.device == "window" ? std::vector<Opener>{} : egl_devices();
  openers.push_back(hidden_window());
  std::vector<std::string> others;
  std::string reasons;
  for (const Opener &opener : openers) {
    if (auto device = try_open(opener, options, measure, reasons)) {
      if (matches(options.device, device->info(), others.size())) {
        return device;
      }
      others.push_back(fmt::format("{}: {}", others.size(), device->info().name));
    }
  }
  if (!others.empty()) {
    fail("no device matches '{}'; there is {}", options.device, fmt::join(others, ", "));
  }
  if (options.device == "window") {
    fail("no window can be opened; is there a display?{}", reasons);
  }
  fail("found no driver for {}.{} Install your GPU's driver, or Mesa's software renderer (on "
       "Debian: "
       "apt install libegl-mesa0 libgl1-mesa-dri)",
       options.profile.empty() ? "OpenGL 2.1 or OpenGL ES 2" : "profile " + options.profile,
       reasons);
}

std::vector<DeviceInfo> headless_devices(Measure measure) {
  std::vector<DeviceInfo> found;
  std::string reasons;
  for (const Opener &opener : egl_devices()) {
    if (const auto device = try_open(opener, {}, measure, reasons)) {
      found.push_back(device->info());
    }
  }
  return found;
}

} // namespace gpgpu::gl
