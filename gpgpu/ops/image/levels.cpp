#include "core/fail.hpp"
#include "ops/image/alpha.hpp"
#include "ops/layout.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/elementwise.hpp>
#include <gpgpu/image.hpp>

namespace gpgpu {
namespace {

using Kind = ops::Meaning::Kind;

float top_level(int bits) { return static_cast<float>((1 << bits) - 1); }

Array with_meaning(const Array &x, ops::Meaning meaning) {
  ops::Value value = x.value();
  value.meaning = std::move(meaning);
  return Array(std::move(value));
}

} // namespace

Array quantize(const Array &x, int bits) {
  if (bits < 1 || bits > 16) {
    fail("quantize: expected 1 to 16 bits, got {}", bits);
  }
  ops::Value value = ops::from_zero_to_one("quantize", x).value();
  ops::Engine &engine = *value.engine;
  const bool keeps_alpha = bits < 8 && value.has_alpha();
  const ops::NodePtr input = keeps_alpha ? ops::natural(value) : value.node;
  const Grid &grid = input->grid();
  if (bits != 8) {
    value.node = ops::apply(engine, grid, {"quantize", "level_of(a, b) / b"},
                            {input, ops::constant(engine, grid, top_level(bits))});
  } else if (input->precision() != Precision::byte) {
    // A stored byte is read with this very product, so storing changes no bit.
    value.node =
        ops::apply(engine, grid, {"quantize", "level_of(a, vec4(255.0)) * (1.0 / 255.0)", {}, true},
                   {input}, Precision::byte);
  }
  if (keeps_alpha) {
    value.node = ops::with_alpha_of(engine, value.node, input);
  }
  return Array(std::move(value));
}

Array as_picture(const Array &x) {
  const ops::Meaning &meaning = x.value().meaning;
  if (meaning.is_picture()) {
    return x;
  }
  return as_picture(x, {.depth = meaning.is_levels() ? meaning.info.depth : 8});
}

Array as_picture(const Array &x, const PictureInfo &info) {
  ops::expect_real("as_picture", x);
  if (!ops::is_picture_shape(x.shape())) {
    fail("a picture is height x width, perhaps x 1 to 4 channels; got shape {}", x.shape());
  }
  if (info.depth != 8 && info.depth != 16 && info.depth != 32) {
    fail("as_picture: expected a depth of 8, 16 or 32, got {}", info.depth);
  }
  const ops::Meaning &old = x.value().meaning;
  return with_meaning(old.is_levels() ? x / top_level(old.info.depth) : x,
                      {.kind = Kind::picture, .info = info});
}

Array as_numbers(const Array &x) {
  return Array({x.value().engine, x.shape(), x.value().node, x.value().imaginary});
}

Array as_levels(const Array &x, int bits) {
  ops::expect_real("as_levels", x);
  if (bits != 8 && bits != 16) {
    fail("as_levels: expected 8 or 16 bits, got {}", bits);
  }
  const PictureInfo info{.depth = bits};
  return with_meaning(x, {.kind = Kind::levels, .info = info});
}

} // namespace gpgpu
