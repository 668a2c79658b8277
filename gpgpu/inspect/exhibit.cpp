#include "inspect/exhibit.hpp"

#include "core/fail.hpp"
#include "ops/image/texels.hpp"
#include "ops/layout.hpp"
#include "storage/transfer.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/inspect.hpp>

#include <fmt/ranges.h>

#include <bit>
#include <cmath>

namespace gpgpu::inspect {
namespace {

/// A volume's slices stand one above the other.
Array with_rows_and_columns(const Array &x) {
  if (x.size() == 0) {
    fail("view: there is nothing to show in shape {}", x.shape());
  }
  const Array real = x.is_complex() ? abs(x) : x;
  const Count columns = x.shape().axes() == 0 ? 1 : x.shape()[-1];
  const Array laid_out =
      ops::is_picture_shape(x.shape()) ? real : reshape(real, {x.size() / columns, columns});
  ops::Value value = laid_out.value();
  value.node = ops::natural(value);
  return Array(std::move(value)).eval();
}

} // namespace

Exhibit::Exhibit(const Array &x)
    : values_(with_rows_and_columns(x)),
      caption_(fmt::format("{}{}", x.is_complex() ? "abs of " : "", x.shape())) {
  if (values_.picture() || values_.shape().axes() == 3) {
    picture_ = as_picture(values_);
    return;
  }
  const Array is_finite = abs(values_) < INFINITY;
  const float low = min(where(is_finite, values_, INFINITY)).item();
  const float high = max(where(is_finite, values_, -INFINITY)).item();
  caption_ += fmt::format(" from {:.4g} to {:.4g}", low, high);
  picture_ = heat_map(values_, low, high > low ? high : low + std::max(std::abs(low), 1.0F));
}

std::string Exhibit::value_at(Point pixel) const {
  const storage::Tiles row = values_.value().node->as<storage::Tiles>()->rows(pixel.y, 1, 1);
  std::vector<float> values(static_cast<std::size_t>(row.grid().size()));
  read_floats(row, values);
  const int channels = row.grid().channels;
  return fmt::format("[{}, {}] = {:.5g}", pixel.y, pixel.x,
                     fmt::join(std::span(values).subspan(pixel.x * channels, channels), " "));
}

const ops::NodePtr &Exhibit::texels(double zoom) {
  const auto by =
      static_cast<Count>(std::bit_floor(static_cast<std::uint64_t>(std::max(1 / zoom, 1.0))));
  if (std::exchange(shrunk_by_, by) != by) {
    const Array shrunk = by == 1 ? picture_
                                 : resize(picture_, {.width = ceil_div(size().x, by),
                                                     .height = ceil_div(size().y, by),
                                                     .filter = Filter::area});
    texels_ = ops::to_texels(shrunk.value().has_alpha() ? composite(shrunk, 0.5F) : shrunk,
                             Precision::texel);
  }
  return texels_;
}

} // namespace gpgpu::inspect
