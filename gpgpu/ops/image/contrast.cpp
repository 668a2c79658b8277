#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/histogram.hpp"
#include "ops/array/lookup.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>
#include <numeric>

// Operations that a picture's histogram steers.
namespace gpgpu {
namespace {

bool has_8_bits(const Array &x) { return x.picture() && x.picture()->depth == 8; }

/// Counts around equally spaced levels: an 8-bit picture's own, or from the smallest value to the
/// largest.
struct Distribution {
  Distribution(std::string_view operation, const Array &x, Count levels) {
    ops::expect_real(operation, x);
    if (x.size() == 0) {
      fail("{}: expected some elements, got shape {}", operation, x.shape());
    }
    if (!has_8_bits(x)) {
      const auto finite = [&](float otherwise) { return where(abs(x) < INFINITY, x, otherwise); };
      low = min(finite(INFINITY)).item();
      high = max(finite(-INFINITY)).item();
      if (low > high) {
        fail("{}: expected some finite values", operation);
      }
    }
    step = high > low ? (high - low) / static_cast<float>(levels - 1) : 1;
    std::vector<float> edges{-INFINITY};
    for (Count level = 1; level < levels; ++level) {
      edges.push_back(low + (static_cast<float>(level) - 0.5F) * step);
    }
    edges.push_back(INFINITY);
    const std::vector<float> found = ops::counts_between(x, edges).to_vector();
    counts.assign(found.begin(), found.end());
  }

  float low = 0;
  float high = 1;
  float step = 1;
  std::vector<double> counts;
};

} // namespace

Array otsu(const Array &x) {
  const Distribution all("otsu", x, 256);
  double count = 0;
  double moment = 0;
  for (Count level = 0; level < std::ssize(all.counts); ++level) {
    count += all.counts[level];
    moment += all.counts[level] * static_cast<double>(level);
  }
  Count best = 0;
  double best_spread = 0;
  double count_below = 0;
  double moment_below = 0;
  for (Count level = 0; level < std::ssize(all.counts); ++level) {
    count_below += all.counts[level];
    moment_below += all.counts[level] * static_cast<double>(level);
    const double apart = moment * count_below - moment_below * count;
    if (const double spread = apart * apart / (count_below * (count - count_below));
        spread > best_spread) {
      best = level;
      best_spread = spread;
    }
  }
  // Unlike 8-bit levels, other values fill their bin up to its upper edge.
  return ops::filled(
      x, {},
      all.low + (static_cast<float>(best) + (has_8_bits(x) || all.low == all.high ? 0 : 0.5F)) *
                    all.step);
}

Array equalize(const Array &x) {
  const Distribution all("equalize", x.eval(), has_8_bits(x) ? 256 : 65536);
  std::vector<double> below(all.counts.size());
  std::partial_sum(all.counts.begin(), all.counts.end(), below.begin());
  const auto darkest = std::upper_bound(below.begin(), below.end(), 0.0);
  if (darkest == below.end() || *darkest == below.back()) {
    return x;
  }
  std::vector<float> curve(below.size());
  std::transform(below.begin(), below.end(), curve.begin(),
                 [&](double count) { return (count - *darkest) / (below.back() - *darkest); });
  const Array level = clip(round((x - all.low) / all.step), 0, curve.size() - 1);
  ops::Value result = x.value();
  result.node =
      ops::natural(ops::looked_up(ops::uploaded(x, {curve.size()}, curve), level).value());
  result.meaning = result.meaning.is_picture() ? result.meaning : ops::Meaning{};
  // Arithmetic keeps the first operand's alpha, and here its NaNs too.
  const Array values = x.picture() ? x : as_numbers(x);
  return where(isnan(values), values, Array(result));
}

} // namespace gpgpu
