#include "core/fail.hpp"
#include "ops/array/functions.hpp"
#include "ops/custom/kernel_node.hpp"
#include "shader/tokens.hpp"
#include "shader/user_code.hpp"

#include <gpgpu/context.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace gpgpu {
namespace {

using Names = std::set<std::string>;

bool is_name(std::string_view text) {
  const std::vector<shading::Token> tokens = shading::tokenize(text);
  return tokens.size() == 1 && tokens[0].kind == shading::Token::Kind::name &&
         text.front() != '_' && text.find("__") == std::string_view::npos;
}

/// The inputs' names, after checking that they are distinct GLSL names.
Names names_of(std::string_view operation, const Inputs &inputs) {
  Names names;
  for (const Input &input : inputs) {
    if (!is_name(input.name)) {
      fail("{}: expected a letter followed by letters, digits and single underscores as a name, "
           "got '{}'",
           operation, input.name);
    }
    if (!names.insert(input.name).second) {
      fail("{}: two inputs are named '{}'", operation, input.name);
    }
  }
  return names;
}

template <class IsUsed>
void expect_all_used(std::string_view operation, const Inputs &inputs, IsUsed is_used) {
  for (const Input &input : inputs) {
    if (!is_used(input.name)) {
      fail("{}: the input '{}' is never used", operation, input.name);
    }
  }
}

std::vector<Array> outputs_of(const std::shared_ptr<ops::Engine> &engine, std::size_t outputs,
                              std::string_view body_text, const Shape &shape, const Inputs &inputs,
                              const KernelOptions &options) {
  Names names = names_of("kernel", inputs);
  std::vector<std::string> reserved = ops::index_names(shape.axes());
  reserved.emplace_back("shape");
  for (const Input &input : inputs) {
    if (std::find(reserved.begin(), reserved.end(), input.name) != reserved.end()) {
      fail("kernel: an input cannot be named '{}'; the body has {} already", input.name,
           fmt::join(reserved, ", "));
    }
    if (input.operand.array() != nullptr && !names.insert(input.name + "_shape").second) {
      fail("kernel: an input cannot be named '{0}_shape' beside the array '{0}'", input.name);
    }
  }
  const shading::UserCode body("kernel", body_text);
  const shading::UserCode functions("kernel's functions", options.functions);
  const auto mentions = [&](const std::string &name) {
    return body.mentions(name) || functions.mentions(name);
  };
  ops::KernelText text{
      .name = "kernel",
      .functions = options.functions.empty() ? "" : functions.text(names, engine->library()),
      .body = {},
      .loops = body.has_loops() || functions.has_loops(),
      .whole_pixels = !mentions("k")};
  std::vector<Array> results;
  for (std::size_t output = 0; output < outputs; ++output) {
    text.body = body.body(names, engine->library(), output, outputs);
    results.push_back(ops::kernel_node(engine, text, shape, inputs, options));
  }
  // After compiling, so that a misspelt name is shown where it stands.
  expect_all_used("kernel", inputs, [&](const std::string &name) {
    return mentions(name) || mentions(name + "_shape");
  });
  return results;
}

std::vector<Operand> operands_of(const Inputs &inputs) {
  std::vector<Operand> operands;
  for (const Input &input : inputs) {
    operands.push_back(input.operand);
  }
  return operands;
}

} // namespace

Array glsl(std::string_view expression, const Inputs &inputs) {
  const Names names = names_of("glsl", inputs);
  const std::vector<Operand> operands = operands_of(inputs);
  const ops::Value &lead = ops::leader("glsl", operands);
  const shading::UserCode code("glsl", expression);
  code.expect_expression_in(names);
  expect_all_used("glsl", inputs, [&](const std::string &name) { return code.mentions(name); });
  shading::Function function{"glsl", code.text(names, lead.engine->library())};
  for (const Input &input : inputs) {
    if (input.operand.array() != nullptr) {
      ops::expect_real("glsl", *input.operand.array());
    }
    function.parameters.push_back(shading::user_name(input.name));
  }
  return ops::map(function, operands);
}

std::vector<Array> kernel_outputs(std::size_t outputs, std::string_view body, const Shape &shape,
                                  const Inputs &inputs, const KernelOptions &options) {
  const std::vector<Operand> operands = operands_of(inputs);
  return outputs_of(ops::leader("kernel", operands).engine, outputs, body, shape, inputs, options);
}

Array Context::kernel(std::string_view body, const Shape &shape, const Inputs &inputs,
                      const KernelOptions &options) const {
  return outputs_of(engine_, 1, body, shape, inputs, options).front();
}

} // namespace gpgpu
