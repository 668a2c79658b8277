#pragma once

#include "ops/value.hpp"

/// Alpha is the last channel of a grid of pixels with 2 or 4 channels.
namespace gpgpu::ops {

/// The colours of one node with the alpha of another.
NodePtr with_alpha_of(Engine &engine, const NodePtr &colours, const NodePtr &alpha);

/// Grey or three colours, with the alpha in a matrix.
Array with_alpha(const Array &colours, const Array &alpha);
/// `colours` with the alpha of `x`, if that has one.
Array with_alpha_like(const Array &x, const Array &colours);
/// The alpha of `x`, as a grey picture.
Array alpha_of(const Array &x);

/// The colours or the grey of a picture with alpha; anything else as it is.
Value without_alpha(const Value &x);

/// A picture with alpha as it looks on white.
Value flattened_on_white(const Value &x);

/// Colours times alpha, as a filter needs them so that invisible colours do not show; and back.
NodePtr premultiplied(Engine &engine, const NodePtr &node);
NodePtr unpremultiplied(Engine &engine, const NodePtr &node);

} // namespace gpgpu::ops
