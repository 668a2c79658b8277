#pragma once

#include <gpgpu/array.hpp>

/// Discrete Fourier transforms of any length, with NumPy's conventions. They take real or complex
/// vectors and matrices, and give complex ones. Lengths with only small prime factors are fastest.
namespace gpgpu {

Array fft(const Array &x, int axis = -1);
Array ifft(const Array &x, int axis = -1);
Array fft2(const Array &x);
Array ifft2(const Array &x);

/// Moves frequency 0 to the middle of one axis or of all, and back.
Array fftshift(const Array &x, Axis axis = {});
Array ifftshift(const Array &x, Axis axis = {});

} // namespace gpgpu
