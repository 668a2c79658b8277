#include "workloads.hpp"

#include "cli/language/operation.hpp"
#include "core/fail.hpp"

#include <fmt/ranges.h>

#include <map>

namespace bench {
namespace {

/// The arguments of each operation that is not element-wise.
std::map<std::string, std::pair<Input, std::string>> arguments() {
  const std::vector<std::tuple<Input, std::string, std::vector<std::string>>> rows{
      {Input::matrix,
       "x",
       {"transpose", "flip", "sum", "min", "max", "prod", "mean", "var", "std", "norm", "argmin",
        "argmax", "fftshift", "ifftshift"}},
      {Input::matrix, "$shape", {"zeros", "uniform", "normal"}},
      {Input::matrix, "$shape, 2", {"full"}},
      {Input::matrix, "x, [-1]) + reshape(y, [-1]", {"reshape"}},
      {Input::matrix, "[x, y]", {"concatenate", "stack"}},
      {Input::matrix, "x, 5, axis=1", {"roll"}},
      {Input::matrix, "x, 3", {"pad"}},
      {Input::matrix, "x > 0.9", {"argwhere"}},
      {Input::matrix, "x, 256, 0, 1", {"histogram"}},
      {Input::matrix, "x + 1, y", {"complex"}},
      {Input::matrix, "complex(x, y) * complex(y, x)", {"real", "imag", "conj", "angle"}},
      {Input::matrix, "x + 1", {"as_picture", "as_numbers"}},
      {Input::matrix, R"("a * a + b", a=x, b=y)", {"glsl"}},
      {Input::vector, "$size", {"arange", "fftfreq"}},
      {Input::vector, "x", {"cumsum", "sort", "argsort", "fft", "ifft"}},
      {Input::vector, "x, y", {"dot"}},
      {Input::vector, "x, floor(y * ($size - 1))", {"take"}},
      {Input::vector, "x, floor(y * ($size - 1)), y", {"scatter_add"}},
      {Input::vector, R"("$root/examples/difference.glsl", $shape, u=x, radius=1)", {"kernel"}},
      {Input::square, "x", {"fft2", "ifft2"}},
      {Input::square, "x, y", {"matmul"}},
      {Input::square, "x[0], y[0]", {"outer"}},
      {Input::square, "round(sqrt($size))", {"eye"}},
      {Input::system, "x", {"inv", "det"}},
      {Input::system, "x, y[0]", {"solve", "lstsq", "cg"}},
      {Input::picture,
       "x",
       {"sharpen", "sobel", "laplacian", "gray", "invert", "to_linear", "to_srgb", "otsu",
        "equalize"}},
      {Input::picture, "x, 2", {"gaussian_blur", "box_blur", "erode", "dilate", "gamma"}},
      {Input::picture, "x, 1", {"median_filter"}},
      {Input::picture, "x, [[1, 2, 0], [0, 3, 1], [2, 0, 1]] / 10", {"convolve"}},
      {Input::picture, "x, 2, 0.1", {"bilateral"}},
      {Input::picture, "x, 0.3, 0.7", {"canny", "levels"}},
      {Input::picture, "gray(x) > 0.4", {"distance_transform", "label"}},
      {Input::picture, "x, scale=0.37", {"resize"}},
      {Input::picture, "x, 50, 50", {"fit"}},
      {Input::picture, "x, 5, 3, 50, 50", {"crop"}},
      {Input::picture, "x, 10", {"rotate"}},
      {Input::picture, "x, [[0.9, 0.1, 3], [0, 1.1, 0]]", {"warp"}},
      {Input::picture, "x, as_numbers($plane) * 60, as_numbers($plane) * 50", {"remap"}},
      {Input::picture, "x, 0.5", {"threshold"}},
      {Input::picture, "x, 4", {"quantize"}},
      {Input::picture, R"(x, "$root/docs/images/warm.cube")", {"lut"}},
      {Input::picture, R"("$root/examples/shaders/ripple.fs", x)", {"shader"}},
      {Input::colours, "x", {"to_hsv", "from_hsv"}},
      {Input::colours, "x, 1.5", {"saturation"}},
      {Input::colours, "x, y", {"composite"}},
      {Input::colours, "x, [[0.9, 0.1, 0], [0.1, 0.8, 0.1], [0, 0.2, 0.8]]", {"color_matrix"}}};
  std::map<std::string, std::pair<Input, std::string>> table;
  for (const auto &[input, text, names] : rows) {
    for (const std::string &name : names) {
      table[name] = {input, text};
    }
  }
  return table;
}

} // namespace

std::vector<Workload> workloads() {
  auto table = arguments();
  std::vector<Workload> all;
  for (const gpgpu::cli::Operation &operation : gpgpu::cli::operations()) {
    const std::string name(operation.name);
    if (operation.group == "Element-wise") {
      const std::array texts{"x", "x, y", "x, y, 0.75"};
      table[name] = {Input::matrix, texts.at(std::count(operation.parameters.begin(),
                                                        operation.parameters.end(), ','))};
    }
    if (!table.contains(name)) {
      gpgpu::fail("the operation {} has no workload in tests/bench/workloads.cpp", name);
    }
    all.push_back({name, table[name].first, fmt::format("{}({})", name, table[name].second),
                   operation.group == "Element-wise"});
  }
  return all;
}

std::vector<Size> sizes_for(Input input) {
  switch (input) {
  case Input::matrix:
    return {{"small", {32, 32}},
            {"large", {1024, 1024}},
            {"awkward", {1021, 1027}},
            {"thin", {3, 349'529}},
            {"tall", {349'529, 3}}};
  case Input::vector: return {{"small", {1024}}, {"large", {1 << 18}}, {"awkward", {262'147}}};
  case Input::square: return {{"small", {32, 32}}, {"large", {512, 512}}, {"awkward", {509, 509}}};
  case Input::system: return {{"small", {8, 8}}, {"large", {128, 128}}, {"awkward", {127, 127}}};
  default: break;
  }
  std::vector<Size> sizes{{"small", {64, 64, 4}},      {"large", {768, 1024, 4}},
                          {"awkward", {771, 1021, 4}}, {"thin", {60, 13107, 4}},
                          {"tall", {13107, 60, 4}},    {"rgb", {768, 1024, 3}}};
  if (input == Input::picture) {
    sizes.push_back({"grey", {768, 1024}});
  }
  return sizes;
}

std::string expression_for(const Workload &workload, const gpgpu::Shape &shape) {
  std::string text = workload.expression;
  const std::map<std::string, std::string> values{
      {"$shape", fmt::format("[{}]", fmt::join(shape, ", "))},
      {"$size", std::to_string(shape.size())},
      {"$root", GPGPU_SOURCE_DIR},
      {"$plane", shape.axes() == 3 ? "y[:, :, 0]" : "y"}};
  for (const auto &[name, value] : values) {
    for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos; at += value.size()) {
      text = fmt::format("{}{}{}", text.substr(0, at), value, text.substr(at + name.size()));
    }
  }
  return text;
}

} // namespace bench
