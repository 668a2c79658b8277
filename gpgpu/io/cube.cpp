#include "io/formats.hpp"
#include "ops/array/axes.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cmath>

// Adobe's .cube lookup tables, with the ranges that DaVinci Resolve writes.
namespace gpgpu {
namespace {

float finite_number(io::Words &words) {
  const float value = words.number("a number", -1e37F, 1e37F);
  if (std::isnan(value)) {
    words.expected("a number");
  }
  return value;
}

std::array<float, 3> three_numbers(io::Words &words) {
  return {finite_number(words), finite_number(words), finite_number(words)};
}

} // namespace

io::Cube io::decode_cube(ByteView file) {
  Words words(as_text(file), '#');
  Cube cube;
  while (!words.peek().empty() && !number_in<double>(words.peek())) {
    const std::string key = lower_case(words.next());
    if ((key == "lut_1d_size" || key == "lut_3d_size") && cube.shape.axes() > 0) {
      words.expected("only one table");
    } else if (key == "lut_1d_size") {
      cube.shape = {words.number("a size from 2 to 65536", 2, 65536), 3};
    } else if (key == "lut_3d_size") {
      const int side = words.number("a size from 2 to 256", 2, 256);
      cube.shape = {side * side, side, 3};
    } else if (key == "domain_min" || key == "domain_max") {
      (key == "domain_min" ? cube.low : cube.high) = three_numbers(words);
    } else if (key == "lut_1d_input_range" || key == "lut_3d_input_range") {
      cube.low.fill(finite_number(words));
      cube.high.fill(finite_number(words));
    } else if (key == "title") {
      words.skip_line();
    } else {
      words.expected("TITLE, LUT_1D_SIZE, LUT_3D_SIZE, DOMAIN_MIN, DOMAIN_MAX or an input range");
    }
  }
  if (cube.shape.axes() == 0) {
    fail("expected LUT_3D_SIZE or LUT_1D_SIZE before the table");
  }
  if (!std::equal(cube.low.begin(), cube.low.end(), cube.high.begin(), std::less())) {
    fail("expected a domain whose minimum is below its maximum");
  }
  while (std::ssize(cube.values) < cube.shape.size()) {
    cube.values.push_back(finite_number(words));
  }
  if (!words.next().empty()) {
    words.expected("the end of the table");
  }
  return cube;
}

Array lut(const Array &x, const std::filesystem::path &file) {
  const io::Cube cube = io::naming(file, [&] { return io::decode_cube(io::read_file(file)); });
  std::array<float, 12> into_domain{};
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const float scale = 1 / (cube.high.at(channel) - cube.low.at(channel));
    into_domain.at(5 * channel) = scale;
    into_domain.at(4 * channel + 3) = -cube.low.at(channel) * scale;
  }
  const bool is_plain = cube.low == io::Cube().low && cube.high == io::Cube().high;
  return lut(is_plain ? x : color_matrix(x, ops::uploaded(x, {3, 4}, into_domain)),
             ops::uploaded(x, cube.shape, cube.values));
}

} // namespace gpgpu
