#include "core/fail.hpp"
#include "ops/array/axes.hpp"
#include "ops/nodes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <bit>
#include <utility>

// Every transform runs down the columns of a matrix, so that neighbouring fragments do the same
// work.
namespace gpgpu {
namespace {

using ops::NodePtr;
using ops::plain;
using shading::Index;

/// The sign of the exponent.
enum class Direction { forward = -1, inverse = 1 };

/// Empty if `length` has a prime factor that is too large for a pass.
std::vector<int> radices_of(Count length) {
  std::vector<int> radices;
  for (const int radix : {8, 7, 6, 5, 4, 3, 2}) {
    for (; length % radix == 0; length /= radix) {
      radices.push_back(radix);
    }
  }
  return length == 1 ? radices : std::vector<int>();
}

/// One stage of Stockham's algorithm, which needs no reordering: it merges `radix` transforms of
/// length `done`. Each is an input of its own, so that each has a small footprint.
NodePtr stage(ops::Engine &engine, const NodePtr &node, int radix, Count done,
              Direction direction) {
  const Count apart = node->grid().rows / radix;
  const Count merged = done * radix;
  graph::Custom pass{
      .name = "fft",
      .code = {.glsl = "vec4 pixel(int row, int cell) {\n"
                       "  int group = quotient(row, integers[0].y);\n"
                       "  int k = row - group * integers[0].y;\n"
                       "  int first = group * integers[0].x + remainder(k, integers[0].x);\n"
                       "  vec2 twiddle = turned(float(k) / numbers[0].x);\n"
                       "  vec4 total = vec4(0.0);\n",
               .whole_pixels = true,
               .numbers = {static_cast<float>(merged * static_cast<int>(direction))},
               .integers = {static_cast<int>(done), static_cast<int>(merged),
                            static_cast<int>(apart)}},
      .reaches = {}};
  for (int term = 0; term < radix; ++term) {
    pass.code.glsl += fmt::format(
        "  total = rotated(total, twiddle) + cell_of{0}(first + {0} * integers[0].z, cell);\n",
        radix - 1 - term);
    pass.reaches.push_back(
        {"x", [=](Rect cells) {
           const Range groups = cells.y.in_groups_of(merged);
           const Range within =
               groups.size() == 1 ? touched(cells.y, done, Border::wrap) : Range{0, done};
           return Rect{
               cells.x,
               Range{groups.begin * done + within.begin, groups.last() * done + within.end}.shifted(
                   term * apart)};
         }});
  }
  pass.code.glsl += "  return total;\n}\n";
  return ops::custom(engine, node->grid(), std::move(pass), std::vector(radix, node));
}

/// Transforms each line of `x` along `axis`, whose length has `radices`, into a column of the
/// result.
Array by_stages(const Array &x, int axis, const std::vector<int> &radices, Direction direction) {
  ops::Engine &engine = *x.value().engine;
  const Grid grid{x.shape()[axis], x.shape()[1 - axis]};
  const auto part = [&](Count first_lane) {
    const shading::Coordinate line{{.cell = 2, .lane = 1, .offset = -first_lane}};
    const shading::Coordinate along{shading::same_row};
    return shading::Read{
        axis == 0 ? along : line, axis == 0 ? line : along, {}, shading::Kernel::absorbs_all};
  };
  NodePtr pairs =
      ops::fold(engine, {grid.rows, ceil_div(grid.columns, 2), lanes},
                {.name = "fft", .reads = {part(0), part(2)}, .term = "vec4(a.xy, b.zw)"}, 1,
                {ops::natural(real(x).value()), ops::natural(imag(x).value())});
  Count done = 1;
  for (const int radix : radices) {
    pairs = stage(engine, pairs, radix, std::exchange(done, done * radix), direction);
  }
  const auto pair = [](Count which) {
    return shading::Read{{shading::same_row}, {Index{.cell = 2, .offset = which}}, {.lane = 1}};
  };
  const auto unpacked = [&](const char *term) {
    return ops::fold(engine, grid, {.name = "fft", .reads = {pair(0), pair(1)}, .term = term}, 1,
                     {pairs, pairs});
  };
  return Array({x.value().engine,
                {grid.rows, grid.columns},
                unpacked("vec4(a.xy, b.xy)"),
                unpacked("vec4(a.zw, b.zw)")});
}

/// e^(2 pi i turns).
Array phasors(const Array &turns) {
  const ops::Value &value = turns.value();
  const auto part = [&](const char *glsl) {
    return ops::apply(*value.engine, value.node->grid(), {"fft", glsl}, {value.node});
  };
  return Array({value.engine, value.shape, part("cosines_of_turns(a)"), part("sines_of_turns(a)")});
}

// NOLINTBEGIN(misc-no-recursion): each way leads to shorter or smoother lengths.
Array into_columns(const Array &x, int axis, Direction direction);

/// One long line has no neighbours to share fragments with, so it is folded into a matrix, which is
/// transformed both ways.
Array by_folding(const Array &x, Count width, Direction direction) {
  const Count height = x.size() / width;
  const Array turns = ops::positions(x, {height, 1}) * ops::positions(x, {1, width}) /
                      (x.size() * static_cast<int>(direction));
  const Array columns = into_columns(plain(x, {height, width}), 0, direction) * phasors(turns);
  return plain(into_columns(columns, 1, direction), {x.size(), 1});
}

/// Bluestein's algorithm turns any length into a convolution, of a length that is a power of two.
Array by_convolution(const Array &x, int axis, Direction direction) {
  const Count length = x.shape()[axis];
  const auto longer = static_cast<Count>(std::bit_ceil(static_cast<std::uint64_t>(2 * length - 1)));
  std::vector<float> turns; // n^2 / 2N, which takes more bits than a shader has.
  turns.reserve(length);
  for (Count n = 0; n < length; ++n) {
    turns.push_back(
        static_cast<float>(static_cast<double>(n * n % (2 * length) * static_cast<int>(direction)) /
                           static_cast<double>(2 * length)));
  }
  // A single line stays a vector, which folds; a single column would not.
  const Count lines = x.size() / length;
  const auto shaped = [&](const Array &z, Count across) {
    return plain(z, lines == 1 ? Shape{z.size()} : Shape{z.size() / across, across});
  };
  const auto transformed = [&](const Array &z, Count across, Direction way) {
    return shaped(into_columns(plain(z, {longer, across}), 0, way), across);
  };
  const Array chirp = phasors(ops::uploaded(x, {length}, turns));
  const Array filter = conj(concatenate(
      {pad(chirp, {{0, longer - 2 * length + 1}}), slice(chirp, {Slice{.stop = 0, .step = -1}})}));
  const Array columns =
      shaped(axis == 0 || lines == 1 ? x : transpose(x), lines) * shaped(chirp, 1);
  std::vector<Margins> margins(columns.shape().axes());
  margins[0].after = longer - length;
  const Array spectrum = transformed(pad(columns, margins), lines, Direction::forward) *
                         transformed(filter, 1, Direction::forward);
  return plain(slice(transformed(spectrum, lines, Direction::inverse), {Slice{.stop = length}}) *
                   shaped(chirp, 1) / longer,
               {length, lines});
}

Array into_columns(const Array &x, int axis, Direction direction) {
  const Count length = x.shape()[axis];
  const std::vector<int> radices = radices_of(length);
  if (radices.empty() && length > 1) {
    return by_convolution(x, axis, direction);
  }
  Count width = ops::fold_width(x.value().engine->capabilities());
  if (x.size() == length && length >= 2 * width && length <= Count{1} << float_bits) {
    while (length % width != 0) {
      --width;
    }
    return by_folding(x, width, direction);
  }
  return by_stages(x, axis, radices, direction);
}
// NOLINTEND(misc-no-recursion)

Array as_matrix(std::string_view operation, const Array &x, int least_axes) {
  const int axes = x.shape().axes();
  if (axes < least_axes || axes > 2 || x.size() == 0) {
    fail("{}: expected {} with some elements, got shape {}{}", operation,
         least_axes == 1 ? "a vector or a matrix" : "a matrix", x.shape(),
         x.picture() && axes == 3 ? "; take one channel of a colour picture" : "");
  }
  return plain(x, axes == 1 ? Shape{x.size(), 1} : x.shape());
}

Array along_axis(std::string_view operation, const Array &x, int axis, Direction direction) {
  const Array matrix = as_matrix(operation, x, 1);
  axis = ops::axis_of(operation, x.shape(), axis);
  const Array columns = into_columns(matrix, axis, direction);
  return ops::derived_from(x, plain(axis == 0 ? columns : transpose(columns), x.shape()));
}

Array along_both(std::string_view operation, const Array &x, Direction direction) {
  return ops::derived_from(
      x, into_columns(into_columns(as_matrix(operation, x, 2), 1, direction), 1, direction));
}

Array shifted(std::string_view operation, Array x, Axis axis, int sign) {
  const int axes = x.picture() ? 2 : x.shape().axes();
  const int first = axis ? ops::axis_of(operation, x.shape(), *axis) : 0;
  for (int each = first; each < (axis ? first + 1 : axes); ++each) {
    x = roll(x, sign * (x.shape()[each] / 2), each);
  }
  return x;
}

} // namespace

Array fft(const Array &x, int axis) { return along_axis("fft", x, axis, Direction::forward); }

Array ifft(const Array &x, int axis) {
  const Array unscaled = along_axis("ifft", x, axis, Direction::inverse);
  return unscaled / x.shape()[axis];
}

Array fft2(const Array &x) { return along_both("fft2", x, Direction::forward); }

Array ifft2(const Array &x) { return along_both("ifft2", x, Direction::inverse) / x.size(); }

Array fftshift(const Array &x, Axis axis) { return shifted("fftshift", x, axis, 1); }

Array ifftshift(const Array &x, Axis axis) { return shifted("ifftshift", x, axis, -1); }

} // namespace gpgpu
