#include "gl/open.hpp"

#include "core/fail.hpp"
#include "core/options.hpp"
#include "gl/api.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace gpgpu::gl {
namespace {

/// A driver's threads are gone in the child of a fork, so even a new context would hang there.
void expect_first_process() {
  static const Owner first;
  if (!first.is_this_process()) {
    first.expect_here();
  }
}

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
  if (wanted.empty() || wanted == "window" || wanted == hosts_device) {
    return true;
  }
  const std::filesystem::path node = device.render_node;
  if (std::error_code absent;
      !node.empty() && (node == wanted || node.filename() == wanted ||
                        std::filesystem::equivalent(node, wanted, absent))) {
    return true;
  }
  if (wanted.find_first_not_of("0123456789") == std::string::npos) {
    return wanted == std::to_string(number);
  }
  return wanted == "software" ? device.software : mentions(device.name, wanted);
}

} // namespace

std::unique_ptr<Device> open_device(const Options &options, Measure measure) {
  expect_first_process();
  const bool adopts = options.device == hosts_device;
  std::vector<Opener> openers =
      adopts || options.device == "window" ? std::vector<Opener>{} : egl_devices();
  openers.push_back(adopts ? host_context() : hidden_window());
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
  if (adopts) {
    fail("adopt: the current context cannot serve.{}", reasons);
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
  expect_first_process();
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
