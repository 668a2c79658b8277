#pragma once

#include "core/lru_cache.hpp"
#include "shader/custom.hpp"
#include "shader/recipe.hpp"

namespace gpgpu::graph {

/// Generated shaders by their recipes' signatures, so that repeated work writes no text.
class Shaders {
public:
  using Pointer = std::shared_ptr<const shader::Shader>;

  explicit Shaders(const Capabilities &capabilities) : library_(capabilities) {}

  [[nodiscard]] const shader::Library &library() const { return library_; }

  Pointer of(const shader::Recipe &recipe, shader::Borders borders) {
    return cache_.get(recipe.signature() + (borders == shader::Borders::checked ? "" : "interior"),
                      [&] { return generate(recipe, borders, library_); });
  }

  Pointer of(const shader::CustomRecipe &recipe) {
    return cache_.get(recipe.signature(), [&] { return generate(recipe, library_); });
  }

private:
  static constexpr std::size_t capacity = 512;

  shader::Library library_;
  LruCache<shader::Shader> cache_{capacity};
};

} // namespace gpgpu::graph
