#pragma once

#include <gpgpu/array.hpp>

/// Element-wise operations, with NumPy's broadcasting and its results for NaN and infinity. A
/// height x width operand applies to each channel of a picture, and the first alpha is kept.
namespace gpgpu {

Array operator+(const Operand &a, const Operand &b);
Array operator-(const Operand &a, const Operand &b);
Array operator*(const Operand &a, const Operand &b);
Array operator/(const Operand &a, const Operand &b);
Array operator-(const Array &x);
inline Array &operator+=(Array &a, const Operand &b) { return a = a + b; }
inline Array &operator-=(Array &a, const Operand &b) { return a = a - b; }
inline Array &operator*=(Array &a, const Operand &b) { return a = a * b; }
inline Array &operator/=(Array &a, const Operand &b) { return a = a / b; }

/// Comparisons give 0 or 1.
Array operator<(const Operand &a, const Operand &b);
Array operator<=(const Operand &a, const Operand &b);
Array operator>(const Operand &a, const Operand &b);
Array operator>=(const Operand &a, const Operand &b);
Array operator==(const Operand &a, const Operand &b);
Array operator!=(const Operand &a, const Operand &b);

Array abs(const Array &x);
Array sign(const Array &x);
Array floor(const Array &x);
Array ceil(const Array &x);
/// Halves go to the even neighbour.
Array round(const Array &x);
Array sqrt(const Array &x);
Array exp(const Array &x);
Array log(const Array &x);
Array sin(const Array &x);
Array cos(const Array &x);
Array tan(const Array &x);
Array asin(const Array &x);
Array acos(const Array &x);
Array atan(const Array &x);
Array tanh(const Array &x);
Array isnan(const Array &x);
Array atan2(const Operand &y, const Operand &x);
Array hypot(const Operand &a, const Operand &b);
Array pow(const Operand &x, const Operand &y);
/// The result has the sign of `y`.
Array mod(const Operand &x, const Operand &y);
Array minimum(const Operand &a, const Operand &b);
Array maximum(const Operand &a, const Operand &b);
Array clip(const Operand &x, const Operand &low, const Operand &high);
/// `a` where `condition` is not zero, else `b`.
Array where(const Operand &condition, const Operand &a, const Operand &b);

/// A complex array, of up to 2 axes. `+ - * /`, `==`, `!=`, `abs`, `exp`, `log`, `sqrt`, `pow`,
/// `isnan`, `where`, `sum`, `matmul` and the shape operations take one; the rest refuse it.
Array complex(const Operand &re, const Operand &im);
Array real(const Array &z);
Array imag(const Array &z);
Array conj(const Array &z);
Array angle(const Array &z);

} // namespace gpgpu
