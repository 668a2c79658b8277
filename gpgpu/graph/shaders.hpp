#pragma once

#include "core/lru_cache.hpp"
#include "shader/custom.hpp"
#include "shader/embedded.hpp"
#include "shader/foreign.hpp"
#include "shader/recipe.hpp"

#include <fmt/format.h>

namespace gpgpu::graph {

/// Generated shaders by their recipes' signatures, so that repeated work writes no text.
class Shaders {
public:
  using Pointer = std::shared_ptr<const shading::Shader>;

  explicit Shaders(const Capabilities &capabilities) : library_(capabilities) {}

  [[nodiscard]] const shading::Library &library() const { return library_; }

  Pointer of(const shading::Recipe &recipe, shading::Borders borders) {
    return cache_.get(recipe.signature() + (borders == shading::Borders::checked ? "" : "interior"),
                      [&] { return generate(recipe, borders, library_); });
  }

  Pointer of(const shading::CustomRecipe &recipe) {
    return cache_.get(recipe.signature(), [&] { return generate(recipe, library_); });
  }

  Pointer of(const shading::ForeignCode &code) {
    return cache_.get(code.signature(), [&] { return port(code, library_); });
  }

  Pointer presenting() {
    return cache_.get("present", [&] {
      const std::string code = fmt::format("#define PROOF {}\n{}", shading::proof_colour,
                                           shading::embedded("kernels/present"));
      return library_.link({{"sampler2D", "input0"}}, code);
    });
  }

private:
  static constexpr std::size_t capacity = 512;

  shading::Library library_;
  LruCache<shading::Shader> cache_{capacity};
};

} // namespace gpgpu::graph
