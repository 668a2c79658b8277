#pragma once

#include <gpgpu/array.hpp>

/// Operations on each pixel's colour. They keep alpha. Those that need white to be 1 take the
/// levels of an 8- or 16-bit `.npy` as the picture that they stand for.
namespace gpgpu {

/// 0.299 red + 0.587 green + 0.114 blue. The only other channel that it keeps is alpha.
Array gray(const Array &x);
/// `1 - x`.
Array invert(const Array &x);
/// `x` to the power `1 / exponent`, so that above 1 brightens. Negative values become 0.
Array gamma(const Array &x, float exponent);
/// Stretches `low` to `high` over 0 to 1, clips, and applies `gamma`.
Array levels(const Array &x, float low, float high, float exponent = 1);
/// 0 is grey, and 1 changes nothing.
Array saturation(const Array &x, float amount);
/// `matrix @ [r, g, b]`; a fourth column is added to that.
Array color_matrix(const Array &x, const Array &matrix);

/// Hue, saturation and value, each from 0 to 1.
Array to_hsv(const Array &x);
Array from_hsv(const Array &x);
/// Between sRGB's values and amounts of light.
Array to_linear(const Array &x);
Array to_srgb(const Array &x);

/// Interpolates linearly in a table over 0 to 1: (n, 3) for a curve on each channel, or (n * n, n,
/// 3) for a cube in which red changes fastest and blue slowest. <gpgpu/io.hpp> reads `.cube` files.
Array lut(const Array &x, const Array &table);

/// `x > level`, in the units that `x` has.
Array threshold(const Array &x, const Operand &level);
/// The level, out of 256, at which `threshold` parts the colours best. It waits for the device.
Array otsu(const Array &x);
/// Spreads the values evenly over 0 to 1, with one curve for all colours. It waits for the device.
Array equalize(const Array &x);

/// `top` over `bottom`, which is a picture of the same size or a colour.
Array composite(const Array &top, const Operand &bottom);

} // namespace gpgpu
