#include "ops/bounds.hpp"

#include <map>

namespace gpgpu::ops {
namespace {

using Values = Bounds::Values;
using Inputs = const std::vector<Bounds> &;

/// Half a step of fixed-point storage.
constexpr double storage_error = 0.5 / 16256;

Bounds between(std::initializer_list<double> ends, double error) {
  return {std::min(ends), std::max(ends), error};
}

Bounds hull(Inputs x) {
  Bounds all = x[0];
  for (const Bounds &each : x) {
    all = between({all.low, all.high, each.low, each.high}, std::max(all.error, each.error));
  }
  return all;
}

Bounds product(const Bounds &a, const Bounds &b) {
  if (a.values == Values::truths && b.values == Values::truths) {
    return {0, 1, a.error + b.error, Values::truths};
  }
  return between({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high},
                 a.magnitude() * b.error + b.magnitude() * a.error);
}

Bounds reciprocal(const Bounds &x) {
  const double least = std::max(x.low, -x.high) - x.error;
  return least > 0 ? between({1 / x.low, 1 / x.high}, x.error / (least * least)) : Bounds{};
}

Bounds smaller(const Bounds &a, const Bounds &b) {
  return between({std::min(a.low, b.low), std::min(a.high, b.high)}, std::max(a.error, b.error));
}

Bounds larger(const Bounds &a, const Bounds &b) {
  return between({std::max(a.low, b.low), std::max(a.high, b.high)}, std::max(a.error, b.error));
}

/// A root is steep near 0, but an uploaded level is exact there.
Bounds power(Bounds x, const Bounds &y) {
  if (x.low < 0 && std::fmod(y.low, 2) == 0) {
    x = {0, x.magnitude(), x.error};
  }
  if (x.low < 0 || y.low != y.high || y.low <= 0) {
    return {};
  }
  const double near_zero = y.low >= 1 || x.values == Values::levels
                               ? 0
                               : std::pow(x.low + x.error, y.low) - std::pow(x.low, y.low);
  const double top = std::pow(x.high, y.low);
  return between({std::pow(x.low, y.low), top},
                 std::max(near_zero, std::pow(x.high + 4 * x.error, y.low) - top) + top * y.error);
}

/// The least error may flip a comparison, except of levels with levels or with a number between
/// two.
Bounds comparison(Inputs x) {
  const auto is_safe = [](const Bounds &a, const Bounds &b) {
    const bool is_between_levels =
        b.low == b.high && std::abs(std::remainder(b.low, 1.0 / 255)) > a.error + b.error;
    return a.low - a.error > b.high + b.error ||
           (a.values == Values::levels && (b.values == Values::levels || is_between_levels));
  };
  return is_safe(x[0], x[1]) || is_safe(x[1], x[0]) ? Bounds{0, 1, 0, Values::truths}
                                                    : Bounds{0, 1, 1};
}

Bounds choice(Inputs x) {
  Bounds either = hull({x[1], x[2]});
  either.error += x[0].values == Values::any ? either.high - either.low : 0;
  return either;
}

/// Rounding to 8 bits adds half a level; rounding coarsely turns a small error into a whole step.
Bounds rounded(Inputs x) { return {0, 1, x[0].error + (x.size() == 1 ? 0.5 / 255 : 1 / x[1].low)}; }

/// A transfer curve, which is no larger than x^exponent beyond 1 and no steeper than `slope` below.
Bounds curved(const Bounds &x, double exponent, double slope) {
  const double high = std::pow(std::max(x.high, 1.0), exponent);
  return between({std::min(x.low * slope, 0.0), high}, (x.error + 1e-4) * slope * high);
}

/// Hue jumps, so no error is small enough.
Bounds recoloured(Inputs x) { return x[0].low >= 0 && x[0].high <= 1 ? Bounds{0, 1, 1} : Bounds{}; }

using Rule = Bounds (*)(Inputs);

const std::map<std::string_view, Rule> &rules() {
  static const std::map<std::string_view, Rule> table{
      {"add",
       [](Inputs x) {
         return between({x[0].low + x[1].low, x[0].high + x[1].high}, x[0].error + x[1].error);
       }},
      {"subtract",
       [](Inputs x) {
         return between({x[0].low - x[1].high, x[0].high - x[1].low}, x[0].error + x[1].error);
       }},
      {"multiply", [](Inputs x) { return product(x[0], x[1]); }},
      {"divide",
       [](Inputs x) {
         return reciprocal(x[1]).is_known() ? product(x[0], reciprocal(x[1])) : Bounds{};
       }},
      {"negative",
       [](Inputs x) {
         return between({-x[0].low, -x[0].high}, x[0].error);
       }},
      {"abs",
       [](Inputs x) {
         return between({0, x[0].magnitude()}, x[0].error);
       }},
      {"minimum", [](Inputs x) { return smaller(x[0], x[1]); }},
      {"maximum", [](Inputs x) { return larger(x[0], x[1]); }},
      {"clip", [](Inputs x) { return smaller(larger(x[0], x[1]), x[2]); }},
      {"sqrt",
       [](Inputs x) {
         return power(x[0], {0.5, 0.5});
       }},
      {"pow", [](Inputs x) { return power(x[0], x[1]); }},
      {"exp",
       [](Inputs x) {
         return between({std::exp(x[0].low), std::exp(x[0].high)},
                        2 * x[0].error * std::exp(x[0].high));
       }},
      {"log",
       [](Inputs x) {
         return x[0].low > 0
                    ? between({std::log(x[0].low), std::log(x[0].high)}, 2 * x[0].error / x[0].low)
                    : Bounds{};
       }},
      {"sin",
       [](Inputs x) {
         return between({-1, 1}, 4 * x[0].error);
       }},
      {"cos",
       [](Inputs x) {
         return between({-1, 1}, 4 * x[0].error);
       }},
      {"isnan",
       [](Inputs) {
         return Bounds{0, 0, 0, Values::truths};
       }},
      {"less", comparison},
      {"less_equal", comparison},
      {"greater", comparison},
      {"greater_equal", comparison},
      {"equal", comparison},
      {"not_equal", comparison},
      {"where", choice},
      {"quantize", rounded},
      {"keep alpha", hull},
      {"flatten",
       [](Inputs x) {
         return between({0, 1}, 3 * x[0].error);
       }},
      {"weight by alpha",
       [](Inputs x) {
         return hull({x[0], product(x[0], x[0])});
       }},
      // Colours return to their range, give or take an overshoot. Where they hardly show, their
      // error counts only as far as they show.
      {"divide by alpha",
       [](Inputs x) {
         return between({x[0].low, x[0].high}, 1.5 * x[0].error);
       }},
      {"grey as colour", [](Inputs x) { return x[0]; }},
      {"luma", hull},
      {"channels", hull},
      {"to_linear", [](Inputs x) { return curved(x[0], 2.4, 2.4); }},
      {"to_srgb", [](Inputs x) { return curved(x[0], 1, 12.92); }},
      {"to_hsv", recoloured},
      {"from_hsv", recoloured},
      {"colours", [](Inputs x) { return x[0]; }},
      {"reshape", [](Inputs x) { return x[0]; }}};
  return table;
}

/// Beyond the range of its arithmetic, a value may be infinite.
Bounds within_range(const Bounds &bounds, int bits) {
  return bounds.magnitude() < (bits < 16 ? 6e4 : 1e18) ? bounds : Bounds{};
}

} // namespace

Bounds bounds_of_values(std::span<const float> values, int bits) {
  Bounds bounds{0, 0};
  for (const float &value : values) {
    if (!std::isfinite(value)) {
      return {};
    }
    const double step = 2 * rounding_error(std::abs(value), bits);
    const Bounds one = between({value}, (step > 0 ? std::abs(std::remainder(value, step)) : 0) +
                                            (values.size() > 1 ? storage_error : 0));
    bounds = &value == values.data() ? one : hull({bounds, one});
  }
  return within_range(bounds, bits);
}

Bounds bounds_of_function(std::string_view name, const std::vector<NodePtr> &inputs, int bits) {
  const auto rule = rules().find(name);
  std::vector<Bounds> given;
  bool from_picture = false;
  for (const NodePtr &input : inputs) {
    if (rule == rules().end() || !input->bounds().is_known()) {
      return name == "quantize" ? Bounds{0, 1, HUGE_VAL} : Bounds{};
    }
    given.push_back(input->bounds());
    from_picture = from_picture || input->bounds().from_picture;
  }
  Bounds bounds = rule->second(given);
  bounds.from_picture = from_picture;
  if (bounds.values == Values::any) {
    bounds.error += rounding_error(bounds.magnitude(), bits);
  }
  bounds = bounds_of_view(bounds);
  return within_range(bounds, bits);
}

Bounds bounds_of_view(Bounds input) {
  input.error += input.values == Values::levels ? 0 : storage_error;
  return input;
}

Bounds bounds_of_choice(Bounds input) {
  input.low = std::min(input.low, 0.0);
  input.high = std::max(input.high, 0.0);
  return bounds_of_view(input);
}

Bounds bounds_of_filter(const Bounds &input, std::span<const float> weights, Count count,
                        int bits) {
  if (!input.is_known() || (count == 1 && weights[0] == 1)) {
    return bounds_of_view(input);
  }
  double positive = 0;
  double negative = 0;
  for (; !weights.empty(); weights = weights.subspan(static_cast<std::size_t>(count))) {
    double gain = 0;
    double loss = 0;
    for (const float weight : weights.first(static_cast<std::size_t>(count))) {
      (weight > 0 ? gain : loss) += weight;
    }
    positive = std::max(positive, std::abs(gain - 1) < 1e-5 ? 1 : gain);
    negative = std::min(negative, loss);
  }
  // With 0, for a border of zeros and for the partial sums of a split filter.
  const double low = std::min(input.low, 0.0);
  const double high = std::max(input.high, 0.0);
  Bounds bounds{positive * low + negative * high, positive * high + negative * low};
  // Roundings of a pairwise sum mostly cancel, and so do those of its terms.
  bounds.error = positive * input.error + std::ldexp(bounds.magnitude(), -bits) +
                 static_cast<double>(count) * storage_error / 2;
  bounds.from_picture = input.from_picture;
  return within_range(bounds, bits);
}

} // namespace gpgpu::ops
