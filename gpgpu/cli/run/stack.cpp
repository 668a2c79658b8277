#include "cli/run/stack.hpp"

#include "core/fail.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

namespace gpgpu::cli {

void Stack::add(const Array &result, std::int64_t count) {
  if (reduce_ != Reduce::last && result.shape() != shape_.value_or(result.shape())) {
    fail("--reduce: expected shape {} like the first result, got {}", *shape_, result.shape());
  }
  shape_ = result.shape();
  ops::Value value = result.value();
  if (count_ == 0 && reduce_ == Reduce::mean && value.has_alpha()) {
    with_alpha_ = result.picture();
  }
  if (with_alpha_ && value.has_alpha()) {
    value.node = ops::premultiplied(*value.engine, ops::natural(value));
    value.meaning.info.alpha = Alpha::none;
  }
  const bool is_levels = value.meaning.kind == ops::Meaning::Kind::levels;
  const Array x = reduce_ == Reduce::mean && count > 1 ? Array(value) * count : Array(value);
  if (count_ == 0 || reduce_ == Reduce::last) {
    total_ = x.eval();
    holds_levels_ = is_levels;
  } else if (reduce_ == Reduce::min || reduce_ == Reduce::max) {
    total_ = (reduce_ == Reduce::min ? minimum(total_, x) : maximum(total_, x)).eval();
  } else {
    const Array term = excess_ ? x - *excess_ : x;
    const Array total = (total_ + term).eval();
    excess_ = where(abs(total) < INFINITY, total - total_ - term, 0).eval();
    total_ = total;
  }
  count_ += count;
}

std::optional<Array> Stack::result() const {
  if (count_ == 0) {
    return std::nullopt;
  }
  const Array result = reduce_ == Reduce::mean ? total_ / count_ : total_;
  if (with_alpha_) {
    ops::Value value = as_picture(result, *with_alpha_).value();
    value.node = ops::unpremultiplied(*value.engine, ops::natural(value));
    return Array(std::move(value));
  }
  return holds_levels_ && reduce_ != Reduce::sum
             ? as_levels(result, result.value().meaning.info.depth)
             : result;
}

} // namespace gpgpu::cli
