#pragma once

#include "gl/device.hpp"

namespace gpgpu::graph {

/// The limits that drawing and reading back shows. Drivers claim more: the Mali-400 and the R300
/// both report the precision of a float32. Throws at a device that cannot be trusted at all.
Capabilities measure(gl::Device &device);

} // namespace gpgpu::graph
