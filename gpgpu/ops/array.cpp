#include "core/fail.hpp"
#include "ops/value.hpp"

#include <gpgpu/image.hpp>

#include <algorithm>

namespace gpgpu {
namespace {

void expect_room(std::size_t given, const Array &x) {
  const Count needed = x.size() * (x.is_complex() ? 2 : 1);
  if (static_cast<Count>(given) != needed) {
    fail("read: expected room for the {} values of shape {}, got {}", needed, x.shape(), given);
  }
}

} // namespace

Array::Array(ops::Value value)
    : value_(new ops::Value(std::move(value)), [](ops::Value *old) {
        const std::unique_ptr<ops::Value> owned(old);
        old->engine->discard(std::move(old->node));
        old->engine->discard(std::move(old->imaginary));
      }) {}

const ops::Value &Array::value() const {
  if (!value_) {
    fail("an Array was used before anything was assigned to it");
  }
  return *value_;
}

const Shape &Array::shape() const { return value().shape; }

bool Array::is_complex() const { return value().imaginary != nullptr; }

std::optional<PictureInfo> Array::picture() const {
  if (!value().meaning.is_picture()) {
    return std::nullopt;
  }
  PictureInfo info = value().meaning.info;
  info.alpha = value().has_alpha() ? Alpha::straight : Alpha::none;
  return info;
}

Array Array::eval() const {
  value().engine->evaluate(value().node);
  if (is_complex()) {
    value().engine->evaluate(value().imaginary);
  }
  return *this;
}

void Array::read(std::span<float> out) const {
  expect_room(out.size(), *this);
  if (!is_complex()) {
    value().engine->download(value().node, out);
    return;
  }
  std::vector<float> part(out.size() / 2);
  for (const std::size_t first : {0, 1}) {
    value().engine->download(first == 0 ? value().node : value().imaginary, std::span(part));
    for (std::size_t at = 0; at < part.size(); ++at) {
      out[2 * at + first] = part[at];
    }
  }
}

void Array::read(std::span<std::uint8_t> out) const {
  const Array levels = quantize(ops::from_zero_to_one("read", *this), 8);
  expect_room(out.size(), *this);
  value().engine->download(levels.value().node, out);
}

void Array::read(std::span<std::uint16_t> out) const {
  const std::vector<float> values = ops::from_zero_to_one("read", *this).to_vector();
  expect_room(out.size(), *this);
  std::transform(values.begin(), values.end(), out.begin(), [](double value) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative.
    return static_cast<std::uint16_t>((value > 0 ? std::min(value, 1.0) : 0) * 65535 + 0.5);
  });
}

std::vector<float> Array::to_vector() const {
  std::vector<float> values(static_cast<std::size_t>(size() * (is_complex() ? 2 : 1)));
  read(std::span(values));
  return values;
}

float Array::item() const {
  ops::expect_real("item", *this);
  if (size() != 1) {
    fail("item: expected one element, got shape {}", shape());
  }
  return to_vector().front();
}

} // namespace gpgpu
