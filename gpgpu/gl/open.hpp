#pragma once

#include "gl/device.hpp"

#include <memory>
#include <vector>

namespace gpgpu::gl {

/// The `Options::device` of an adopted context.
constexpr std::string_view hosts_device = "(the host's)";

/// Finds a device's true limits, or throws if it is of no use.
using Measure = Capabilities (*)(Device &);

/// Opens the device that completed `options` ask for, in the best dialect that it and they allow.
std::unique_ptr<Device> open_device(const Options &options, Measure measure);

/// The devices that open without a display, in the order that numbers them.
std::vector<DeviceInfo> headless_devices(Measure measure);

} // namespace gpgpu::gl
