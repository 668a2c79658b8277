#include "cli/language/rows.hpp"
#include "core/fail.hpp"
#include "ops/array/functions.hpp"

#include <gpgpu/gpgpu.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace gpgpu::cli {
namespace {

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

} // namespace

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
