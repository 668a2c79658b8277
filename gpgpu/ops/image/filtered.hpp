#pragma once

#include "ops/value.hpp"

#include <gpgpu/border.hpp>

/// What all filters do before and after their own passes.
namespace gpgpu::ops {

/// Throws unless `x` is a real matrix or picture with some pixels.
void expect_image(std::string_view operation, const Array &x);
void expect_radius(std::string_view operation, Count radius, Count largest = 3000);

/// `gray(x)` times any alpha, as a plain matrix.
Array grey_plane(const Array &x);

/// What a filter reads: a grid with a row for each row of the picture.
struct Source {
  Engine &engine;
  std::string_view operation;
  NodePtr node;
  Border border = Border::edge;
  /// The pending steps that are cheap enough to compute at each tap.
  int absorbs = 0;
  /// It holds 8-bit levels, perhaps weighted by alpha.
  bool is_from_bytes = false;

  /// Another node, which will be stored.
  [[nodiscard]] Source with(NodePtr other) const {
    return {engine, operation, std::move(other), border};
  }
};

enum class AlphaRule {
  weighs,             ///< Colours are filtered times alpha, and divided by the filtered alpha.
  weighs_and_is_kept, ///< For edges, which are found in colours times alpha.
  is_kept,            ///< The result has the input's alpha.
  is_a_channel        ///< For filters that mix no pixels.
};

struct Surroundings {
  AlphaRule alpha = AlphaRule::weighs;
  Border border = Border::edge;
  /// How far the filter reads, which matters only for `Border::wrap`.
  Count radius = 0;
};

/// The result has the size of the grid that `filter` gives, and the meaning of `x`.
Array filtered(std::string_view operation, const Array &x, Surroundings surroundings,
               const std::function<NodePtr(const Source &)> &filter);

} // namespace gpgpu::ops
