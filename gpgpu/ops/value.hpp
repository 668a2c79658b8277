#pragma once

#include "graph/engine.hpp"

#include <gpgpu/array.hpp>

#include <span>

namespace gpgpu::ops {

using graph::Engine;
using graph::NodePtr;

/// What an array's numbers stand for.
struct Meaning {
  enum class Kind {
    numbers,
    levels,         ///< Whole numbers from an 8- or 16-bit `.npy`, perhaps filtered.
    changed_levels, ///< The same after arithmetic, which may or may not have rescaled them.
    picture,
  };

  Kind kind = Kind::numbers;
  PictureInfo info{}; ///< Of levels, only the depth.

  /// Of numbers that were computed from these, and are not known to form a picture.
  [[nodiscard]] Meaning derived() const {
    return is_levels() ? Meaning{Kind::changed_levels, info} : Meaning{};
  }
  [[nodiscard]] bool is_picture() const { return kind == Kind::picture; }
  [[nodiscard]] bool is_levels() const {
    return kind == Kind::levels || kind == Kind::changed_levels;
  }
};

/// What is behind an `Array`. The nodes hold the elements in row-major order in any grid, and each
/// operation asks for the grid that it needs.
struct Value {
  std::shared_ptr<Engine> engine; ///< First, so that it outlives the nodes.
  Shape shape;
  NodePtr node;
  NodePtr imaginary{};
  Meaning meaning{};

  [[nodiscard]] bool has_alpha() const;

  /// A real array of plain numbers on the same device.
  [[nodiscard]] Value sibling(const Shape &new_shape, NodePtr new_node) const {
    return {engine, new_shape, std::move(new_node)};
  }

  /// Applies `change` to the node of each part, real and imaginary, and keeps the meaning as far
  /// as `new_shape` can bear it.
  template <class Change> [[nodiscard]] Array changed(const Shape &new_shape, Change change) const {
    return Array({engine, new_shape, change(node), imaginary ? change(imaginary) : nullptr,
                  meaning_for(new_shape)});
  }

  [[nodiscard]] Meaning meaning_for(const Shape &new_shape) const;
};

/// Height x width x 2 to 4.
bool has_pixels(const Shape &shape);
bool is_picture_shape(const Shape &shape);

/// The first array among `operands`, after checking that all belong to its `Context`.
const Value &leader(std::string_view operation, std::span<const Operand> operands);
[[noreturn]] void refuse_complex(std::string_view operation);
void expect_real(std::string_view operation, const Array &x);
/// The levels of an 8- or 16-bit `.npy` as the picture that they stand for; other real numbers as
/// they are.
Array from_zero_to_one(std::string_view operation, const Array &x);

} // namespace gpgpu::ops
