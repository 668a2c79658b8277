#pragma once

#include "shader/recipe.hpp"

#include <vector>

namespace gpgpu::graph {

/// Where one step is computed while a piece of the output is drawn.
struct Region {
  Point anchor;
  /// The cells that are needed. They all exist.
  Rect cells;
  /// The columns and rows that reads ask for, before any border rule.
  Rect wanted{};
  /// The columns and rows that the border rules may take for the whole array.
  Rect ends{};
  /// A Stretch's start, counted from the anchors.
  double stretch_start = 0;
  bool needs_border = false;
};

/// The region of each step of `recipe`, for a piece of its output.
std::vector<Region> regions_of(const shading::Recipe &recipe, Rect piece);

/// The most cells of each step that a single fragment needs.
std::vector<Point> reach_of_a_fragment(const shading::Recipe &recipe);

/// A large part of `piece`, in whole blocks, that needs no border rule. It may be empty.
Rect interior_of(const shading::Recipe &recipe, Rect piece);

} // namespace gpgpu::graph
