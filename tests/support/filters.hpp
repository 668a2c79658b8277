#pragma once

#include "support/host.hpp"

namespace test {

Host blurred(Host x, double sigma, gpgpu::Border border);
Host resized(Host x, Count height, Count width, gpgpu::Filter filter);

} // namespace test
