#pragma once

#include "core/capabilities.hpp"

#include <span>
#include <string_view>

namespace gpgpu {

/// A class of hardware, imitated by lowering a better device's capabilities to its own.
struct Profile {
  std::string_view name;
  std::string_view description;
  Capabilities limits;
};

std::span<const Profile> profiles();
/// Throws at an unknown name.
const Profile &profile_named(std::string_view name);

/// The limits that the driver of this renderer is known not to tell.
Capabilities limits_of_chip(std::string_view renderer);

} // namespace gpgpu
