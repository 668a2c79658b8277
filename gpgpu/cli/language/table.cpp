#include "cli/language/rows.hpp"
#include "core/fail.hpp"
#include "io/file.hpp"
#include "ops/array/functions.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>

namespace gpgpu::cli {
namespace {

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
  return io::naming(name.text(),
                    [&] { return std::string(io::as_text(io::read_file(name.text()))); });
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

std::vector<Operation> own_operations() {
  // clang-format off
  return {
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
    for (const auto part : {array_operations, image_operations, own_operations}) {
      const std::vector<Operation> more = part();
      rows.insert(rows.end(), more.begin(), more.end());
    }
    return rows;
  }();
  return table;
}

} // namespace gpgpu::cli
