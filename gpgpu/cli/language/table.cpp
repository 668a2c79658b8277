#include "cli/language/operation.hpp"
#include "core/fail.hpp"
#include "io/file.hpp"
#include "ops/array/functions.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>

namespace gpgpu::cli {
namespace {

using Args = const Call &;

Border border_of(Args call, Border otherwise) {
  const Term *given = call.find("border");
  return given != nullptr ? Border(given->choice({"edge", "zero", "reflect", "wrap"})) : otherwise;
}

Array resized(Args call) {
  const auto positive = [&](std::string_view name) {
    const Term *given = call.find(name);
    if (given != nullptr && !(given->number() > 0)) {
      throw Mistake{given->place, fmt::format("expected a positive {}", name)};
    }
    return given;
  };
  const Term *width = positive("width");
  const Term *height = positive("height");
  const Term *scale = positive("scale");
  const Term *filter = call.find("filter");
  return resize(
      call.array("x"),
      {.width = width != nullptr ? width->integer() : 0,
       .height = height != nullptr ? height->integer() : 0,
       .scale = scale != nullptr ? scale->number() : 0,
       .filter = filter != nullptr
                     ? Filter(filter->choice({"lanczos", "cubic", "bilinear", "area", "nearest"}))
                     : Filter::lanczos});
}

/// One length may be -1, for whatever is left.
Array reshaped(Args call) {
  const Array x = call.array("x");
  std::vector<std::int64_t> lengths = call["shape"].integers();
  if (const auto rest = std::find(lengths.begin(), lengths.end(), -1); rest != lengths.end()) {
    *rest = 1;
    *rest = x.size() / std::max<std::int64_t>(Shape(lengths).size(), 1);
  }
  return reshape(x, Shape(lengths));
}

/// The arguments other than `own`. If all are numbers, the first is made an array to carry the
/// device.
Inputs inputs_of(Args call, const std::vector<std::string_view> &own, bool needs_array) {
  Inputs inputs;
  for (const auto &[name, term] : call.all()) {
    if (std::find(own.begin(), own.end(), name) == own.end()) {
      inputs.push_back({name, term.operand(call.gpu())});
    }
  }
  const auto is_number = [](const Input &input) { return input.operand.array() == nullptr; };
  if (needs_array && !inputs.empty() && std::all_of(inputs.begin(), inputs.end(), is_number)) {
    inputs[0].operand = call.gpu().full({}, inputs[0].operand.number());
  }
  return inputs;
}

std::string text_of_file(const Term &name) {
  try {
    return std::string(io::as_text(io::read_file(name.text())));
  } catch (const Error &error) {
    fail("{}: {}", name.text(), error.what());
  }
}

Array kernel_from_file(Args call) {
  const Term *functions = call.find("functions");
  return call.gpu().kernel(
      text_of_file(call["file"]), Shape(call["shape"].integers()),
      inputs_of(call, {"file", "shape", "radius", "border", "functions"}, false),
      {.radius = call.small_integer("radius"),
       .border = border_of(call, Border::zero),
       .functions = functions != nullptr ? text_of_file(*functions) : ""});
}

Operation from_row(const ops::Elementwise &row) {
  const auto arity = std::count(row.parameters.begin(), row.parameters.end(), ',') + 1;
  const std::vector<std::string_view> samples{"[[0.2, 0.6, 1]]", "0.5", "0.75"};
  const auto run = [&row](Args call) {
    Inputs inputs = inputs_of(call, {}, true);
    const std::string order = fmt::format(" {},", row.parameters);
    std::sort(inputs.begin(), inputs.end(), [&](const Input &a, const Input &b) {
      return order.find(" " + a.name + ",") < order.find(" " + b.name + ",");
    });
    std::vector<Operand> operands;
    for (const Input &input : inputs) {
      operands.push_back(input.operand);
    }
    return ops::elementwise(row.name, operands);
  };
  return {"Element-wise",
          row.name,
          row.parameters,
          std::string(row.summary),
          row.symbol.empty()
              ? fmt::format("{}({})", row.name,
                            fmt::join(samples.begin(), samples.begin() + arity, ", "))
              : fmt::format("{} {} {}", samples[0], row.symbol, samples[1]),
          row.answer,
          run};
}

template <Array (*function)(const Array &)> Array of_x(Args call) {
  return function(call.array("x"));
}

template <Array (*function)(const Array &, Axis)> Array along_axis(Args call) {
  return function(call.array("x"), call.small_integer("axis"));
}

std::vector<Operation> other_operations() {
  // clang-format off
  return {
      {"Making", "full", "shape, value", "One value everywhere.", "full([2, 2], 7)", "7 7; 7 7",
       [](Args call) { return call.gpu().full(Shape(call["shape"].integers()), static_cast<float>(call["value"].number())); }},
      {"Shape", "transpose", "x", "Reverses the axes. A picture keeps its channels last.", "transpose([[0, 0.2], [0.4, 0.6]])", "0 0.4; 0.2 0.6",
       of_x<transpose>},
      {"Shape", "reshape", "x, shape", "The same elements in another shape. One length may be -1.", "reshape([1, 2, 3, 4], [2, -1])", "1 2; 3 4",
       reshaped},
      {"Reducing", "sum", "x, *, axis=all", "Adds pairwise. Alpha is skipped.", "sum([[0.2, 0.4], [0.6, 1]], axis=0)", "0.8 1.4", along_axis<sum>},
      {"Reducing", "min", "x, *, axis=all", "The smallest element; NaN wins.", "min([3, 1, 2])", "1", along_axis<min>},
      {"Reducing", "max", "x, *, axis=all", "The largest element; NaN wins.", "max([[1, 5], [4, 2]], axis=1)", "5 4", along_axis<max>},
      {"Linear algebra", "matmul", "a, b", "The matrix product. A vector is a row on the left and a column on the right.", "[[1, 2], [3, 4]] @ [[0, 1], [10, 0]]", "20 1; 40 3",
       [](Args call) { return matmul(call.array("a"), call.array("b")); }},
      {"Complex", "complex", "re, im", "A complex array, of up to 2 axes.", "complex([1, 2], 3) * complex(0, 1)", "-3+1j -3+2j",
       [](Args call) { return complex(call.array("re"), call.array("im")); }},
      {"Complex", "real", "x", "The real part.", "real(complex(3, 4))", "3", of_x<real>},
      {"Complex", "imag", "x", "The imaginary part.", "imag(complex(3, 4))", "4", of_x<imag>},
      {"Complex", "conj", "x", "The conjugate.", "conj(complex(3, 4))", "3-4j", of_x<conj>},
      {"Complex", "angle", "x", "The angle from the real axis, in radians.", "angle(complex(0, 1))", "1.570796", of_x<angle>},
      {"Filters", "gaussian_blur", "x, sigma, border=edge", "Blurs out to 3 sigma, rounded up. The border is edge, zero, reflect or wrap.", "gaussian_blur([[0, 1, 0]], 0.5)", "0.1064508 0.7865707 0.1064508",
       [](Args call) { return gaussian_blur(call.array("x"), static_cast<float>(call["sigma"].number()), border_of(call, Border::edge)); }},
      {"Geometry", "resize", "x, width=auto, height=auto, scale=auto, filter=lanczos", "One side keeps the proportions. The filter is lanczos, cubic, bilinear, area or nearest; all but the last antialias.", "resize([[0, 0.6, 1]], width=2, filter=area)", "0.2 0.866667",
       resized},
      {"Colour", "quantize", "x, bits", "Clips to 0 to 1 and rounds to 2 ** bits levels.", "quantize([[0.2, 0.6, 1]], 2)", "0.333333 0.666667 1",
       [](Args call) { return quantize(call.array("x"), *call.small_integer("bits")); }},
      {"Colour", "as_picture", "x", "Takes an array as a picture. The levels of an 8- or 16-bit .npy are scaled to 0 to 1.", "as_picture([[0.2, 1]])", "0.2 1",
       of_x<as_picture>},
      {"Colour", "as_numbers", "x", "Takes a picture or levels as plain numbers, with alpha as one more channel.", "as_numbers([[0.2, 1]])", "0.2 1",
       of_x<as_numbers>},
      {"Your own", "glsl", "expression, ...", "A GLSL expression on each element of the named inputs.", "glsl(\"a * a + k\", a=[1, 2, 3], k=1)", "2 5 10",
       [](Args call) { return glsl(call["expression"].text(), inputs_of(call, {"expression"}, true)); }},
      {"Your own", "kernel", "file, shape, *, radius=none, border=zero, functions=none, ...", "Runs the GLSL body in a file for each element of the shape.", "kernel(\"examples/difference.glsl\", [3], u=[1, 4, 9, 16])", "3 5 7",
       kernel_from_file},
  };
  // clang-format on
}

} // namespace

const std::vector<Operation> &operations() {
  static const std::vector<Operation> table = [] {
    std::vector<Operation> rows;
    for (const ops::Elementwise &row : ops::elementwise_operations()) {
      rows.push_back(from_row(row));
    }
    const std::vector<Operation> others = other_operations();
    rows.insert(rows.end(), others.begin(), others.end());
    return rows;
  }();
  return table;
}

} // namespace gpgpu::cli
