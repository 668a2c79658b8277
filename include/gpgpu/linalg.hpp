#pragma once

#include <gpgpu/array.hpp>

namespace gpgpu {

/// NumPy's `a @ b`: a vector is a row on the left and a column on the right. `a` may be a stack of
/// matrices. Element-wise steps after it join its pass.
Array matmul(const Array &a, const Array &b);

} // namespace gpgpu
