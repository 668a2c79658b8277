#pragma once

#include "core/capabilities.hpp"

#include <gpgpu/device.hpp>

namespace gpgpu {

/// Fills what `options` leaves open from the environment, and checks the result.
Options completed(Options options);

/// The limits that the profile, `max_texture` and `memory` ask for.
Capabilities limits_of(const Options &options);

/// Reads "1000", "64M" or "2G"; K, M and G are powers of 1024. `what` names the source in errors.
Count parse_amount(std::string_view text, std::string_view what);

} // namespace gpgpu
