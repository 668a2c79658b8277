#pragma once

#include <gpgpu/array.hpp>
#include <gpgpu/sparse.hpp>

namespace gpgpu {

/// NumPy's `a @ b`: a vector is a row on the left and a column on the right. `a` may be a stack of
/// matrices. Element-wise steps after it join its pass.
Array matmul(const Array &a, const Array &b);
/// `matmul`, or a plain product if one has no axes.
Array dot(const Array &a, const Array &b);
/// The product of each element of `a` with each of `b`.
Array outer(const Array &a, const Array &b);

// The solvers take real numbers and wait for the device. Each checks its answer, and throws with
// the reason if that is not as good as float32 allows. `b` is a vector, or has a column for each
// system.

/// By LU with partial pivoting.
Array solve(const Array &a, const Array &b);
Array inv(const Array &a);
Array det(const Array &a);

/// The x that minimises `norm(a @ x - b)`, by Householder QR. The columns of `a` must be
/// independent.
Array lstsq(const Array &a, const Array &b);

struct CgOptions {
  /// It ends when the residual is at most this share of `b`, each row scaled by its diagonal, or as
  /// small as float32 can tell.
  float tolerance = 1e-6F;
  /// By default, 10 times the rows and at least 100.
  std::int64_t iterations = 0;
};

/// Conjugate gradients with a diagonal preconditioner, for a symmetric positive definite `a` and a
/// vector `b`.
Array cg(const Array &a, const Array &b, const CgOptions &options = {});
Array cg(const Sparse &a, const Array &b, const CgOptions &options = {});

} // namespace gpgpu
