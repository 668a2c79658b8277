#pragma once

#include <string_view>

namespace gpgpu::inspect {

/// The text of report.html. The build writes the definition.
std::string_view report_page();

} // namespace gpgpu::inspect
