#pragma once

#include "storage/tiles.hpp"

/// Conversions by way of the host.
namespace gpgpu::storage {

/// The elements in row-major order, whatever their format.
void read_floats(const Tiles &tiles, std::span<float> values);

/// The same elements on another device, or in another format of floats.
Tiles moved(const Tiles &tiles, Pool &pool, const Format &format);

} // namespace gpgpu::storage
