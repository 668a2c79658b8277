#pragma once

#include "shader/recipe.hpp"

namespace gpgpu::shading {

/// GLSL that computes each element in its own way and reads its inputs anywhere. It defines
///
///     float element(int row, int column, int channel)   or   vec4 pixel(int row, int column)
///
/// in terms of the output's grid. It may call `element_of<n>(row, column, channel)` and
/// `cell_of<n>(row, cell)` on input n, and use the uniform arrays `numbers` and `integers`.
struct CustomCode {
  std::string glsl{};
  bool whole_pixels = false;
  bool loops = false;
  std::vector<float> numbers{};
  std::vector<int> integers{};
};

/// Stands in for every result of an invocation whose loops the driver cut short.
constexpr float cut_short = -1.2345678e-31F;

struct CustomRecipe {
  const CustomCode *code = nullptr;
  std::vector<Step> inputs; ///< All are Loads.
  Step output;              ///< A Load, too.
  /// A fragment whose read falls outside the uniform `held<n>` is discarded.
  bool sweeps = false;
  bool watches_loops = false;

  /// Whether each draw computes only the lane in the uniform `extent`.
  [[nodiscard]] bool draws_lanes_apart() const;
  [[nodiscard]] std::string signature() const;
};

/// The uniforms are `input<n>` and `window<n>` as for any Load; `origin<n>`, the anchor of input n;
/// and `extent`: the output's anchor, its number of columns, and the lane.
Shader generate(const CustomRecipe &recipe, const Library &library);

} // namespace gpgpu::shading
