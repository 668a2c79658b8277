#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/image/separable.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>
#include <numeric>

namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::Source;

/// From about this many taps on, three transforms take less time.
constexpr Count most_direct_taps = 400;

/// A kernel that has been flipped: weight (y, x) is for the input at that offset from `first`.
struct Weights {
  Point size;
  std::vector<float> values;

  [[nodiscard]] float at(Count y, Count x) const { return values[y * size.x + x]; }
  [[nodiscard]] Point first() const { return {-((size.x - 1) / 2), -((size.y - 1) / 2)}; }
};

double sum_of_sizes(const std::vector<float> &values) {
  return std::accumulate(values.begin(), values.end(), 0.0,
                         [](double sum, float value) { return sum + std::abs(value); });
}

/// The column and the row whose product the kernel is, if there are such. The column's sizes add up
/// to 1, so that the first pass keeps the range of its input.
std::optional<std::array<std::vector<float>, 2>> factors_of(const Weights &kernel) {
  const Count pivot = std::max_element(kernel.values.begin(), kernel.values.end(),
                                       [](float a, float b) { return std::abs(a) < std::abs(b); }) -
                      kernel.values.begin();
  std::vector<float> column;
  for (Count y = 0; y < kernel.size.y; ++y) {
    column.push_back(kernel.at(y, pivot % kernel.size.x));
  }
  const double length = sum_of_sizes(column);
  std::transform(column.begin(), column.end(), column.begin(),
                 [&](float value) { return value / length; });
  std::vector<float> row;
  double off = 0;
  for (Count x = 0; x < kernel.size.x; ++x) {
    row.push_back(kernel.at(pivot / kernel.size.x, x) / column[pivot / kernel.size.x]);
    for (Count y = 0; y < kernel.size.y; ++y) {
      off += std::abs(double{column[y]} * row[x] - kernel.at(y, x));
    }
  }
  return off <= 3e-7 * sum_of_sizes(kernel.values) ? std::optional(std::array{column, row})
                                                   : std::nullopt;
}

/// The next length that has only the factors 2, 3 and 5.
Count smooth_length(Count length) {
  for (;; ++length) {
    Count rest = length;
    for (const Count factor : {2, 3, 5}) {
      while (rest % factor == 0) {
        rest /= factor;
      }
    }
    if (rest == 1) {
      return length;
    }
  }
}

/// The kernel is real, so two channels go through each transform, as its real and imaginary parts.
NodePtr by_transforms(const Array &like, const Source &source, const Weights &kernel) {
  const Grid &grid = source.node->grid();
  const Point padded{smooth_length(grid.columns + kernel.size.x - 1),
                     smooth_length(grid.rows + kernel.size.y - 1)};
  const Point before{-kernel.first().x, -kernel.first().y};
  const auto plane = [&](int channel) {
    const Array one(like.value().sibling({grid.rows, grid.columns},
                                         ops::channel_of(source.engine, source.node, channel)));
    return pad(one,
               {{before.y, padded.y - grid.rows - before.y},
                {before.x, padded.x - grid.columns - before.x}},
               source.border);
  };
  const Array spectrum =
      conj(fft2(pad(ops::uploaded(like, {kernel.size.y, kernel.size.x}, kernel.values),
                    {{0, padded.y - kernel.size.y}, {0, padded.x - kernel.size.x}})))
          .eval();
  std::vector<NodePtr> planes;
  for (int channel = 0; channel < grid.channels; channel += 2) {
    const Array pair =
        channel + 1 < grid.channels ? complex(plane(channel), plane(channel + 1)) : plane(channel);
    const Array both =
        slice(ifft2(fft2(pair) * spectrum), {Slice{.stop = grid.rows}, Slice{.stop = grid.columns}})
            .eval();
    planes.push_back(ops::natural(real(both).value()));
    planes.push_back(ops::natural(imag(both).value()));
  }
  planes.resize(grid.channels);
  return ops::from_channels(source.engine, planes);
}

NodePtr convolved(const Array &x, const Source &source, const Weights &kernel) {
  ops::Stencil stencil;
  for (Count at = 0; at < std::ssize(kernel.values); ++at) {
    if (kernel.values[at] != 0) {
      stencil.taps.push_back(
          {kernel.first().x + at % kernel.size.x, kernel.first().y + at / kernel.size.x});
      stencil.weights.push_back(kernel.values[at]);
    }
  }
  const Count taps = std::ssize(stencil.taps);
  const Grid &grid = source.node->grid();
  if (taps == 0) {
    return ops::constant(source.engine, grid, 0);
  }
  const bool is_long_line = taps > 64 && std::min(kernel.size.x, kernel.size.y) == 1;
  if (const auto factors = factors_of(kernel);
      factors && (is_long_line || taps > 2 * (kernel.size.x + kernel.size.y))) {
    ops::Taps down = ops::centred((*factors)[0], grid.rows);
    ops::Taps across = ops::centred((*factors)[1], grid.columns);
    down.start = static_cast<double>(kernel.first().y);
    across.start = static_cast<double>(kernel.first().x);
    return separable(source, down, across);
  }
  // A transform would spread an infinity or a NaN over the whole result.
  if (taps > most_direct_taps && source.engine.capabilities().float_work &&
      (source.node->bounds().is_known() || std::isfinite(max(abs(as_numbers(x))).item()))) {
    return by_transforms(x, source, kernel);
  }
  return weighted_sum(source, std::move(stencil));
}

} // namespace

Array convolve(const Array &x, const Array &kernel, Border border) {
  ops::leader("convolve", std::array<Operand, 2>{x, kernel});
  ops::expect_real("convolve", kernel);
  if (kernel.size() == 0 || kernel.shape().axes() < 1 || kernel.shape().axes() > 2) {
    fail("convolve: expected a matrix or one row as the kernel, got shape {}", kernel.shape());
  }
  Weights weights{{kernel.shape()[-1], kernel.size() / kernel.shape()[-1]},
                  ops::known_values(kernel)};
  std::reverse(weights.values.begin(), weights.values.end());
  const double sizes = sum_of_sizes(weights.values);
  if (!std::isfinite(sizes)) {
    fail("convolve: expected a finite kernel, got an infinity or a NaN");
  }
  const double total = std::accumulate(weights.values.begin(), weights.values.end(), 0.0);
  const bool finds_edges = std::abs(total) <= 1e-6 * sizes;
  // Alpha is filtered by a kernel that adds up to 1, and only the colours are scaled.
  const bool is_rescaled = x.value().has_alpha() && !finds_edges;
  for (float &weight : weights.values) {
    weight = is_rescaled ? static_cast<float>(weight / total) : weight;
  }
  const Array result =
      ops::filtered("convolve", x,
                    {finds_edges ? ops::AlphaRule::weighs_and_is_kept : ops::AlphaRule::weighs,
                     border, std::max(weights.size.x, weights.size.y) / 2},
                    [&](const Source &source) { return convolved(x, source, weights); });
  return is_rescaled ? result * total : result;
}

} // namespace gpgpu
