#include "cli/run/stack.hpp"

#include "core/fail.hpp"
#include "ops/value.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu::cli {

void Stack::add(const Array &x) {
  if (count_ == 0) {
    total_ = x.eval();
    holds_levels_ = x.value().meaning.kind == ops::Meaning::Kind::levels;
  } else if (x.shape() != total_.shape()) {
    fail("--reduce: expected shape {} like the first result, got {}", total_.shape(), x.shape());
  } else if (reduce_ == Reduce::min || reduce_ == Reduce::max) {
    total_ = (reduce_ == Reduce::min ? minimum(total_, x) : maximum(total_, x)).eval();
  } else {
    const Array term = count_ == 1 ? x : x - excess_;
    const Array total = (total_ + term).eval();
    excess_ = where(abs(total) < INFINITY, total - total_ - term, 0).eval();
    total_ = total;
  }
  ++count_;
}

std::optional<Array> Stack::result() const {
  if (count_ == 0) {
    return std::nullopt;
  }
  const Array result = reduce_ == Reduce::mean ? total_ / count_ : total_;
  return holds_levels_ && reduce_ != Reduce::sum
             ? as_levels(result, result.value().meaning.info.depth)
             : result;
}

} // namespace gpgpu::cli
