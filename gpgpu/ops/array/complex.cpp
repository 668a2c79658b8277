#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/array/functions.hpp"

#include <gpgpu/elementwise.hpp>

#include <cmath>
#include <map>

// A complex array is two real ones, so complex arithmetic is real arithmetic that fuses.
namespace gpgpu {
namespace {

using Operands = std::vector<Operand>;

bool is_complex(const Operand &x) { return x.array() != nullptr && x.array()->is_complex(); }

/// The parts of an operand, which may be real or a plain number.
struct Parts {
  Array re;
  Array im;
};

Array as_array(const Operand &x, const ops::Value &like) {
  return x.array() != nullptr ? *x.array() : ops::filled(Array(like), {}, x.number());
}

Array product(const Parts &a, const Parts &b) {
  return complex(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

/// Smith's method, in which the divisor is never squared.
Array quotient(const Parts &a, const Parts &b) {
  const Array is_flat = abs(b.re) >= abs(b.im);
  const Array larger = where(is_flat, b.re, b.im);
  const Array smaller = where(is_flat, b.im, b.re);
  const Array ratio = where(smaller, smaller / larger, 0);
  const Array norm = larger + smaller * ratio;
  return complex(where(is_flat, a.re + a.im * ratio, a.re * ratio + a.im) / norm,
                 where(is_flat, a.im - a.re * ratio, a.im * ratio - a.re) / norm);
}

Array polar(const Array &length, const Array &angle) {
  return complex(length * cos(angle), where(angle, length * sin(angle), angle));
}

Array square_root(const Parts &z) {
  const Array larger = sqrt(hypot(z.re, z.im) / 2 + abs(z.re) / 2);
  const Array smaller = where(z.im, abs(z.im) / (2 * larger), 0);
  return complex(where(z.re < 0, smaller, larger),
                 where(z.re < 0, larger, smaller) * where(z.im + 1 / z.im < 0, -1, 1));
}

/// By squaring, which keeps the result exact where it can be.
Array whole_power(Array z, int exponent) {
  std::optional<Array> product;
  for (int bits = std::abs(exponent); bits > 0; bits /= 2, z *= z) {
    if (bits % 2 == 1) {
      product = product ? *product * z : z;
    }
  }
  return exponent < 0 ? 1 / *product : *product;
}

Array power(const Parts &x, const Parts &y) {
  const Array length = hypot(x.re, x.im);
  const Array angle = atan2(x.im, x.re);
  return polar(pow(length, y.re) * exp(-y.im * angle),
               y.re * angle + where(y.im, y.im * log(length), 0));
}

using Rule = Array (*)(const std::vector<Parts> &);

const std::map<std::string_view, Rule> &rules() {
  using All = const std::vector<Parts> &;
  static const std::map<std::string_view, Rule> table{
      {"add", [](All z) { return complex(z[0].re + z[1].re, z[0].im + z[1].im); }},
      {"subtract", [](All z) { return complex(z[0].re - z[1].re, z[0].im - z[1].im); }},
      {"multiply", [](All z) { return product(z[0], z[1]); }},
      {"divide", [](All z) { return quotient(z[0], z[1]); }},
      {"negative", [](All z) { return complex(-z[0].re, -z[0].im); }},
      {"equal", [](All z) { return (z[0].re == z[1].re) * (z[0].im == z[1].im); }},
      {"not_equal", [](All z) { return maximum(z[0].re != z[1].re, z[0].im != z[1].im); }},
      {"isnan", [](All z) { return maximum(isnan(z[0].re), isnan(z[0].im)); }},
      {"abs", [](All z) { return hypot(z[0].re, z[0].im); }},
      {"exp", [](All z) { return polar(exp(z[0].re), z[0].im); }},
      {"log", [](All z) { return complex(log(hypot(z[0].re, z[0].im)), atan2(z[0].im, z[0].re)); }},
      {"sqrt", [](All z) { return square_root(z[0]); }},
      {"pow", [](All z) { return power(z[0], z[1]); }},
      {"where", [](All z) {
         const Array condition = abs(z[0].re) + abs(z[0].im);
         return complex(where(condition, z[1].re, z[2].re), where(condition, z[1].im, z[2].im));
       }}};
  return table;
}

} // namespace

Array ops::complex_elementwise(std::string_view name, const Operands &operands) {
  const Value &lead = leader(name, operands);
  const auto rule = rules().find(name);
  if (rule == rules().end()) {
    refuse_complex(name);
  }
  if (name == "pow" && operands[1].array() == nullptr) {
    const float exponent = operands[1].number();
    if (exponent != 0 && std::abs(exponent) < 100 && exponent == std::floor(exponent)) {
      return whole_power(*operands[0].array(), static_cast<int>(exponent));
    }
  }
  // A real factor scales each part: as a complex one, its zero would turn an infinity into NaN.
  if (name == "multiply" && !is_complex(operands[0])) {
    return operands[1] * operands[0];
  }
  if ((name == "multiply" || name == "divide") && !is_complex(operands[1])) {
    const Array &z = *operands[0].array();
    return complex(elementwise(name, {real(z), operands[1]}),
                   elementwise(name, {imag(z), operands[1]}));
  }
  std::vector<Parts> parts;
  for (const Operand &operand : operands) {
    const Array z = as_array(operand, lead);
    parts.push_back({real(z), imag(z)});
  }
  return rule->second(parts);
}

Array complex(const Operand &re, const Operand &im) {
  const Operands operands{re, im};
  const ops::Value &lead = ops::leader("complex", operands);
  std::array parts{as_array(re, lead), as_array(im, lead)};
  for (const Array &part : parts) {
    ops::expect_real("complex", part);
    if (part.shape().axes() > 2) {
      fail("complex: expected at most 2 axes, got shape {}", part.shape());
    }
  }
  const std::optional<Shape> shape = ops::broadcast_shape(parts[0].shape(), parts[1].shape());
  if (!shape) {
    fail("complex: expected shapes that broadcast together, got {} and {}", parts[0].shape(),
         parts[1].shape());
  }
  const auto spread = [&](const Array &part) {
    return ops::broadcast(*lead.engine, part.value().node, part.shape(), *shape);
  };
  return Array({lead.engine, *shape, spread(parts[0]), spread(parts[1])});
}

Array real(const Array &z) {
  return z.is_complex() ? Array(z.value().sibling(z.shape(), z.value().node)) : z;
}

Array imag(const Array &z) {
  return z.is_complex() ? Array(z.value().sibling(z.shape(), z.value().imaginary))
                        : ops::filled(z, z.shape(), 0);
}

Array conj(const Array &z) { return z.is_complex() ? complex(real(z), -imag(z)) : z; }

Array angle(const Array &z) { return atan2(imag(z), real(z)); }

} // namespace gpgpu
