#include "shader/linear.hpp"

#include <fmt/format.h>

#include <cstdlib>

namespace gpgpu::shading {

std::string Linear::text() const {
  std::string text;
  const auto append = [&](Count sign, const std::string &term) {
    if (text.empty()) {
      text = (sign < 0 ? "-" : "") + term;
    } else {
      text += (sign < 0 ? " - " : " + ") + term;
    }
  };
  for (const auto &[variable, factor] : multiples) {
    append(factor,
           std::abs(factor) == 1 ? variable : fmt::format("{}.0 * {}", std::abs(factor), variable));
  }
  if (constant != 0 || text.empty()) {
    append(constant, fmt::format("{}.0", std::abs(constant)));
  }
  return text;
}

Linear operator+(Linear a, const Linear &b) {
  for (const auto &[variable, factor] : b.multiples) {
    if ((a.multiples[variable] += factor) == 0) {
      a.multiples.erase(variable);
    }
  }
  return std::move(a) + b.constant;
}

Linear operator+(Linear a, Count b) {
  a.constant += b;
  return a;
}

Linear operator*(Count factor, const Linear &a) {
  if (factor == 0) {
    return {};
  }
  Linear product = a;
  for (auto &[variable, multiple] : product.multiples) {
    multiple *= factor;
  }
  product.constant *= factor;
  return product;
}

} // namespace gpgpu::shading
