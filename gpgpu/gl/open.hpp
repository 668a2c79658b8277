#pragma once

#include "gl/device.hpp"

#include <memory>
#include <vector>

namespace gpgpu::gl {

/// Opens the device that completed `options` ask for, in the best dialect that it and they allow.
std::unique_ptr<Device> open_device(const Options &options);

/// The devices that open without a display, in the order that numbers them.
std::vector<std::unique_ptr<Device>> headless_devices();

} // namespace gpgpu::gl
