#pragma once

#include <gpgpu/context.hpp>

#include <array>
#include <string_view>

namespace gpgpu::inspect {

/// White text on a strip of this width and colour, as high as its lines need. Long ones wrap.
Array lettering(const Context &gpu, std::string_view text, std::int64_t width,
                std::array<std::uint8_t, 3> background);

} // namespace gpgpu::inspect
