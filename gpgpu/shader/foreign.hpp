#pragma once

#include "shader/library.hpp"

#include <optional>

namespace gpgpu::shading {

/// Where loops are watched, a fragment whose loops were cut short draws this uniform.
constexpr std::string_view foreign_alarm = "gpgpu_alarm";

/// One stage of a program that was written for another host, in any dialect of GLSL.
struct ForeignStage {
  std::string where; ///< Names it in errors.
  std::string original;
  /// Its `active_code`.
  std::string text;
  /// What its host would put around it.
  std::string before{};
  std::string after{};
};

struct ForeignCode {
  ForeignStage fragment;
  /// Without one, each varying of the fragment shader is its place, or white if named as a colour.
  std::optional<ForeignStage> vertex{};

  [[nodiscard]] bool loops() const;
  [[nodiscard]] std::string signature() const;
};

/// The same program in the library's dialect. A name that is taken there becomes its `user_name`.
Shader port(const ForeignCode &code, const Library &library);

} // namespace gpgpu::shading
