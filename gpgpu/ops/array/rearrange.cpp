#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/rearrange.hpp>

#include <algorithm>

namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Walk;

Array gathered(const ops::Value &x, const std::vector<Walk> &walks, Count offset = 0) {
  const Shape shape = ops::shape_of(walks);
  return x.changed(shape, [&](const NodePtr &part) {
    return ops::gather(*x.engine, part, walks, ops::grid_of(shape, x.engine->capabilities()),
                       offset);
  });
}

/// Python's rules: positions count from the end if negative, and are clamped.
Walk sliced(Walk whole, const Slice &slice) {
  if (slice.step == 0) {
    fail("slice: expected a step other than 0");
  }
  const bool backwards = slice.step < 0;
  const Count first = backwards ? -1 : 0;
  const Count last = whole.length + first;
  const auto position = [&](std::optional<Count> given, Count otherwise) {
    return given ? std::clamp(*given < 0 ? *given + whole.length : *given, first, last) : otherwise;
  };
  const Count start = position(slice.start, backwards ? last : first);
  const Count stop = position(slice.stop, backwards ? first : last);
  const Count step = std::clamp(slice.step, -Shape::max_size, Shape::max_size);
  const Count length = ceil_div(backwards ? start - stop : stop - start, std::abs(step));
  return {
      .length = std::max<Count>(length, 0), .stride = whole.stride, .start = start, .step = step};
}

} // namespace

Array transpose(const Array &x) {
  const ops::Value &value = x.value();
  const Shape &shape = x.shape();
  if (shape.axes() < 2) {
    return x;
  }
  if (shape.axes() == 3 && !value.meaning.is_picture()) {
    std::vector<Walk> walks = ops::walks_of(shape);
    std::reverse(walks.begin(), walks.end());
    return gathered(value, walks);
  }
  const Shape turned =
      shape.axes() == 2 ? Shape{shape[1], shape[0]} : Shape{shape[1], shape[0], shape[2]};
  ops::Engine &engine = *value.engine;
  return value.changed(turned, [&](const NodePtr &part) {
    return ops::transposed(engine,
                           ops::regrid(engine, part, ops::grid_of(shape, engine.capabilities())));
  });
}

Array reshape(const Array &x, const Shape &shape) {
  if (shape.size() != x.size()) {
    fail("reshape: expected a shape with the {} elements of {}, got {}", x.size(), x.shape(),
         shape);
  }
  if (x.is_complex() && shape.axes() > 2) {
    fail("reshape: expected at most 2 axes for a complex array, got {}", shape);
  }
  return x.value().changed(shape, [](const NodePtr &part) { return part; });
}

Array slice(const Array &x, const std::vector<Subscript> &subscripts) {
  if (std::ssize(subscripts) > x.shape().axes()) {
    fail("slice: expected at most {} subscripts for shape {}, got {}", x.shape().axes(), x.shape(),
         subscripts.size());
  }
  std::vector<Walk> walks;
  Count offset = 0;
  std::size_t axis = 0;
  for (const Walk &whole : ops::walks_of(x.shape())) {
    const Subscript subscript = axis < subscripts.size() ? subscripts[axis] : Slice{};
    if (const auto *index = std::get_if<std::int64_t>(&subscript)) {
      if (*index < -whole.length || *index >= whole.length) {
        fail("slice: index {} is outside axis {} of shape {}", *index, axis, x.shape());
      }
      offset += floor_mod(*index, whole.length) * whole.stride;
    } else {
      walks.push_back(sliced(whole, std::get<Slice>(subscript)));
    }
    ++axis;
  }
  if (std::ssize(walks) == x.shape().axes()) {
    return ops::walked(x, walks);
  }
  if (ops::has_pixels(x.shape()) && walks.size() == 2 && walks[1].stride > 1) {
    std::vector<Walk> plane = walks;
    for (Walk &walk : plane) {
      walk.stride /= x.shape()[2];
    }
    const ops::Value &pixels = x.value();
    return ops::walked(pixels.changed({x.shape()[0], x.shape()[1]},
                                      [&](const NodePtr &) {
                                        return ops::channel_of(*pixels.engine, ops::natural(pixels),
                                                               static_cast<int>(offset));
                                      }),
                       plane);
  }
  return gathered(x.value(), walks, offset);
}

} // namespace gpgpu
