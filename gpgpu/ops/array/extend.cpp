#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"

#include <gpgpu/elementwise.hpp>
#include <gpgpu/rearrange.hpp>

// Operations that shift, extend and join arrays.
namespace gpgpu {
namespace {

using ops::Walk;

Walk extended(Walk whole, Margins margins, Border border) {
  whole.start = -margins.before;
  whole.length += margins.before + margins.after;
  whole.border = border;
  return whole;
}

/// In halves, so that each element is copied a logarithmic number of times.
// NOLINTNEXTLINE(misc-no-recursion)
Array joined(std::span<const Array> parts, int axis) {
  if (parts.size() == 1) {
    return ops::plain(parts[0], parts[0].shape());
  }
  const Array first = joined(parts.first(parts.size() / 2), axis);
  const Array second = joined(parts.subspan(parts.size() / 2), axis);
  const auto widened = [&](const Array &x, Margins margins) {
    std::vector<Walk> walks = ops::walks_of(x.shape());
    walks[axis] = extended(walks[axis], margins, Border::zero);
    walks[axis].fill = -0.0F; // Adding it changes nothing, not even the sign of a zero.
    return ops::walked(x, walks);
  };
  return widened(first, {0, second.shape()[axis]}) + widened(second, {first.shape()[axis], 0});
}

/// Volumes join as the matrices that they are stored as, and planes as the channels of pixels.
Array joined_in_place(const std::vector<Array> &parts, int axis) {
  const ops::Value &lead = parts[0].value();
  const auto is_plane = [](const Array &x) { return x.shape()[2] == 1 && x.size() > 0; };
  if (axis == 2 && parts.size() <= lanes && std::all_of(parts.begin(), parts.end(), is_plane)) {
    std::vector<ops::NodePtr> planes;
    planes.reserve(parts.size());
    for (const Array &x : parts) {
      planes.push_back(ops::natural(x.value()));
    }
    return Array(lead.sibling(ops::with_length(lead.shape, 2, std::ssize(parts)),
                              ops::from_channels(*lead.engine, planes)));
  }
  if (axis != 0 || lead.shape.axes() != 3 || ops::has_pixels(lead.shape)) {
    return joined(parts, axis);
  }
  std::vector<Array> matrices;
  matrices.reserve(parts.size());
  Count slices = 0;
  for (const Array &x : parts) {
    matrices.push_back(ops::plain(x, {x.shape()[0] * x.shape()[1], x.shape()[2]}));
    slices += x.shape()[0];
  }
  return ops::plain(joined(matrices, 0), ops::with_length(lead.shape, 0, slices));
}

} // namespace

Array concatenate(const std::vector<Array> &arrays, int axis) {
  const std::vector<Operand> operands(arrays.begin(), arrays.end());
  const ops::Value &lead = ops::leader("concatenate", operands);
  axis = ops::axis_of("concatenate", lead.shape, axis);
  std::vector<ops::Value> values;
  bool is_same_meaning = true;
  for (const Array &x : arrays) {
    if (x.shape().axes() != lead.shape.axes() ||
        ops::with_length(x.shape(), axis, 0) != ops::with_length(lead.shape, axis, 0)) {
      fail("concatenate: expected shapes that differ only on axis {}, got {} and {}", axis,
           lead.shape, x.shape());
    }
    values.push_back(x.value());
    is_same_meaning = is_same_meaning && x.value().meaning.kind == lead.meaning.kind;
  }
  ops::Value result = joined_in_place(arrays, axis).value();
  result.meaning = ops::joint_meaning("concatenate", values);
  result.meaning.kind = is_same_meaning ? lead.meaning.kind : result.meaning.kind;
  // Channels that are joined make a picture as a file would hold it: a second or fourth is alpha.
  result.meaning.info.alpha = axis == 2 || lead.has_alpha() ? Alpha::straight : Alpha::none;
  result.meaning = result.meaning_for(result.shape);
  return Array(std::move(result));
}

Array stack(const std::vector<Array> &arrays, int axis) {
  const std::vector<Operand> operands(arrays.begin(), arrays.end());
  const Shape shape = ops::leader("stack", operands).shape;
  std::vector<Count> lengths(shape.begin(), shape.end());
  if (shape.axes() == Shape::max_axes || axis < -shape.axes() - 1 || axis > shape.axes()) {
    fail("stack: shape {} cannot take a new axis at {}; an array has at most 3", shape, axis);
  }
  lengths.insert((axis < 0 ? lengths.end() + 1 : lengths.begin()) + axis, 1);
  std::vector<Array> slices;
  for (const Array &x : arrays) {
    if (x.shape() != shape) {
      fail("stack: expected equal shapes, got {} and {}", shape, x.shape());
    }
    if (x.is_complex() && shape.axes() == 2) {
      fail("stack: a complex array has at most 2 axes, and shape {} would get a third", shape);
    }
    slices.push_back(reshape(x, Shape(lengths)));
  }
  return concatenate(slices, axis);
}

Array flip(const Array &x, Axis axis) {
  std::vector<Subscript> subscripts(x.shape().axes(), Slice{.step = axis ? 1 : -1});
  if (axis) {
    subscripts[ops::axis_of("flip", x.shape(), *axis)] = Slice{.step = -1};
  }
  return slice(x, subscripts);
}

Array roll(const Array &x, std::int64_t shift, Axis axis) {
  const Array source = axis ? x : ops::flat(x);
  std::vector<Walk> walks = ops::walks_of(source.shape());
  Walk &walk = walks[ops::axis_of("roll", source.shape(), axis.value_or(0))];
  if (x.size() == 0) {
    return x;
  }
  // The shortest way round keeps a small shift next to its own elements.
  const Count half = walk.length / 2;
  walk.start = half - floor_mod(shift % walk.length + half, walk.length);
  walk.border = Border::wrap;
  ops::Value result = ops::walked(source, walks).value();
  result.shape = x.shape();
  result.meaning = axis ? result.meaning : x.value().meaning;
  return Array(std::move(result));
}

Array pad(const Array &x, const std::vector<Margins> &margins, Border border) {
  std::vector<Walk> walks = ops::walks_of(x.shape());
  if (margins.size() != 1 && margins.size() != walks.size()) {
    fail("pad: expected one pair of margins, or one for each axis of {}, got {}", x.shape(),
         margins.size());
  }
  if (x.size() == 0 && border != Border::zero) {
    fail("pad: an empty array has no border to repeat; got shape {}", x.shape());
  }
  for (std::size_t axis = 0; axis < (margins.size() == 1 && x.picture() ? 2 : walks.size());
       ++axis) {
    const Margins given = margins[margins.size() == 1 ? 0 : axis];
    if (std::min(given.before, given.after) < 0 ||
        std::max(given.before, given.after) > Shape::max_size) {
      fail("pad: expected margins from 0 to {}, got {} and {}", Shape::max_size, given.before,
           given.after);
    }
    walks[axis] = extended(walks[axis], given, border);
  }
  return ops::walked(x, walks);
}

} // namespace gpgpu
