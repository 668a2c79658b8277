#include "cli/commands.hpp"
#include "cli/language/syntax.hpp"
#include "core/fail.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <complex>

namespace gpgpu::cli {
namespace {

using Number = std::complex<double>;

class Elements {
public:
  explicit Elements(const Array &x) : values_(x.to_vector()), is_complex_(x.is_complex()) {}

  Number operator[](std::int64_t at) const {
    return is_complex_ ? Number(values_[2 * at], values_[2 * at + 1]) : Number(values_[at]);
  }

  [[nodiscard]] std::string text(std::int64_t at) const {
    return is_complex_ ? fmt::format("{}{:+}j", values_[2 * at], values_[2 * at + 1])
                       : fmt::to_string(values_[at]);
  }

private:
  std::vector<float> values_;
  bool is_complex_;
};

bool is_nan(Number z) { return std::isnan(z.real()) || std::isnan(z.imag()); }

std::vector<std::int64_t> indices_of(std::int64_t element, const Shape &shape) {
  std::vector<std::int64_t> indices(shape.axes());
  for (int axis = shape.axes() - 1; axis >= 0; element /= shape[axis--]) {
    indices[axis] = element % shape[axis];
  }
  return indices;
}

} // namespace

void compare(const CompareRequest &request, const Options &options) {
  if (std::isnan(request.rtol + request.atol)) {
    throw UsageError("expected numbers for --rtol and --atol, got nan");
  }
  const Context gpu(options);
  const Array a = load(gpu, request.a, request.load);
  const Array b = load(gpu, request.b, request.load);
  if (a.shape() != b.shape()) {
    fail("the shapes differ: {} in {}, and {} in {}", a.shape(), request.a, b.shape(), request.b);
  }
  const Elements ours(a);
  const Elements theirs(b);
  std::int64_t first = 0;
  std::int64_t differing = 0;
  double largest = 0;
  for (std::int64_t at = 0; at < a.size(); ++at) {
    if (ours[at] == theirs[at] || (is_nan(ours[at]) && is_nan(theirs[at]))) {
      continue;
    }
    const double off = std::abs(ours[at] - theirs[at]);
    largest = std::max(largest, off);
    if (!std::isfinite(off) || off > request.atol + request.rtol * std::abs(theirs[at])) {
      first = differing++ == 0 ? at : first;
    }
  }
  if (differing > 0) {
    fail("{} of {} elements differ; the first is at [{}]: {} in {}, and {} in {}", differing,
         a.size(), fmt::join(indices_of(first, a.shape()), ", "), ours.text(first), request.a,
         theirs.text(first), request.b);
  }
  fmt::print("{} elements agree; the largest difference is {:.3g}\n", a.size(), largest);
}

} // namespace gpgpu::cli
