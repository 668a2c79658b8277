#pragma once

#include <gpgpu/error.hpp>
#include <gpgpu/shape.hpp>

#include <fmt/format.h>

#include <utility>

template <> struct fmt::formatter<gpgpu::Shape> : fmt::formatter<std::string> {
  auto format(const gpgpu::Shape &shape, fmt::format_context &context) const {
    return fmt::formatter<std::string>::format(gpgpu::to_string(shape), context);
  }
};

namespace gpgpu {

template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> message, Arguments &&...arguments) {
  throw Error(fmt::format(message, std::forward<Arguments>(arguments)...));
}

} // namespace gpgpu
