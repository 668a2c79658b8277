#pragma once

#include "ops/value.hpp"

/// Pictures as the rest of OpenGL has them: an RGBA texel for each pixel, and row 0 at the bottom.
namespace gpgpu::ops {

/// `Precision::texel` where 8 bits hold `picture`, or are all that the device has for its kind.
Precision texel_precision_for(const Array &picture);

/// Grey fills the three colours, and a missing alpha is 1.
NodePtr to_texels(const Array &picture, Precision precision);

/// A picture of the first 3 channels, or of all 4.
Array from_texels(const std::shared_ptr<Engine> &engine, const NodePtr &texels, int channels,
                  const PictureInfo &info);

/// Of any texture of bytes.
constexpr Bounds texel_bounds{0, 1, 0, Bounds::Values::levels, true};

} // namespace gpgpu::ops
