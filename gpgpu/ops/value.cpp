#include "ops/value.hpp"

#include "core/fail.hpp"

#include <gpgpu/image.hpp>

namespace gpgpu::ops {

bool has_pixels(const Shape &shape) {
  return shape.axes() == 3 && shape[2] >= 2 && shape[2] <= lanes;
}

bool is_picture_shape(const Shape &shape) {
  return shape.axes() == 2 || (shape.axes() == 3 && shape[2] >= 1 && shape[2] <= lanes);
}

bool Value::has_alpha() const {
  return meaning.is_picture() && meaning.info.alpha == Alpha::straight && has_pixels(shape) &&
         shape[2] != 3;
}

Meaning Value::meaning_for(const Shape &new_shape) const {
  if (meaning.is_picture() && !is_picture_shape(new_shape)) {
    return {};
  }
  Meaning kept = meaning;
  if (!has_alpha() || !has_pixels(new_shape) || new_shape[2] != shape[2]) {
    kept.info.alpha = Alpha::none;
  }
  return kept;
}

const Value &leader(std::string_view operation, std::span<const Operand> operands) {
  const Value *first = nullptr;
  for (const Operand &operand : operands) {
    if (const Array *array = operand.array()) {
      first = first != nullptr ? first : &array->value();
      if (array->value().engine != first->engine) {
        fail("{}: expected arrays of one Context, got arrays of two", operation);
      }
    }
  }
  if (first == nullptr) {
    fail("{}: expected at least one array, got only numbers", operation);
  }
  return *first;
}

void refuse_complex(std::string_view operation) {
  fail("{}: expected real numbers, got a complex array; take real, imag or abs first", operation);
}

void expect_real(std::string_view operation, const Array &x) {
  if (x.is_complex()) {
    refuse_complex(operation);
  }
}

Array from_zero_to_one(std::string_view operation, const Array &x) {
  expect_real(operation, x);
  return x.value().meaning.is_levels() ? as_picture(x) : x;
}

} // namespace gpgpu::ops
