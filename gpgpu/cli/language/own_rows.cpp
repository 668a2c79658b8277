#include "cli/language/rows.hpp"
#include "io/file.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>

namespace gpgpu::cli {
namespace {

std::string text_of_file(Args call, const Term &name) {
  call.session().watch(name.text());
  return io::naming(name.text(),
                    [&] { return std::string(io::as_text(io::read_file(name.text()))); });
}

Array kernel_from_file(Args call) {
  const Term *functions = call.find("functions");
  const int output = call.small_integer("output").value_or(0);
  const int outputs = call.small_integer("outputs").value_or(1);
  if (output < 0 || output >= outputs || outputs > 16) {
    fail("kernel: expected up to 16 outputs, and an output from 0 to one less; got output {} of {}",
         output, outputs);
  }
  const std::string body = text_of_file(call, call["file"]);
  const Shape shape(call["shape"].integers());
  const Inputs inputs = inputs_of(
      call, {"file", "shape", "radius", "border", "functions", "output", "outputs"}, outputs > 1);
  const KernelOptions options{.radius = call.small_integer("radius"),
                              .border = border_of(call, Border::zero),
                              .functions =
                                  functions != nullptr ? text_of_file(call, *functions) : ""};
  return outputs > 1 ? kernel_outputs(outputs, body, shape, inputs, options)[output]
                     : call.gpu().kernel(body, shape, inputs, options);
}

/// False if `name` is no option.
bool set_option(ShaderOptions &options, Args call, const std::string &name) {
  if (name == "width" || name == "height") {
    (name == "width" ? options.width : options.height) = call[name].integer();
  } else if (name == "time") {
    options.time = call[name].number();
  } else if (name == "border") {
    options.border = border_of(call, Border::edge);
  } else {
    return false;
  }
  return true;
}

Array shader_from_file(Args call) {
  // After a pipe, the picture comes before the file.
  const Term *second = call.find("picture1");
  const bool is_piped = second != nullptr && std::holds_alternative<std::string>(second->value);
  const Term &file = is_piped ? *second : call["file"];
  Session &session = call.session();
  Shader &shader = session.shader(call.gpu(), file.place, file.text());
  ShaderOptions options{.time = session.time(), .fps = session.fps().value_or(ShaderOptions{}.fps)};
  std::vector<Array> pictures;
  Inputs inputs;
  for (const auto &[name, term] : call.all()) {
    if (&term == &file) {
      continue;
    }
    constexpr std::string_view escape = "input_";
    const bool is_size = pictures.empty() && (name == "width" || name == "height");
    if (name == "file" || (name.starts_with("picture") && !shader.has_input(name))) {
      pictures.push_back(term.array(call.gpu()));
    } else if ((shader.has_input(name) && !is_size) || !set_option(options, call, name)) {
      const bool is_escaped = name.starts_with(escape) && !shader.has_input(name);
      inputs.push_back({name.substr(is_escaped ? escape.size() : 0), term.operand(call.gpu())});
    }
  }
  return shader.render(pictures, inputs, options);
}

} // namespace

std::vector<Operation> own_operations() {
  // clang-format off
  return {
      {"Your own", "glsl", "expression, ...", "A GLSL expression on each element of the named inputs.", "glsl(\"a * a + k\", a=[1, 2, 3], k=1)", "2 5 10",
       [](Args call) { return glsl(call["expression"].text(), inputs_of(call, {"expression"}, true)); }},
      {"Your own", "kernel", "file, shape, *, radius=none, border=zero, functions=none, output=0, outputs=1, ...", "Runs the GLSL body in a file for each element of the shape.", "kernel(\"examples/difference.glsl\", [3], u=[1, 4, 9, 16])", "3 5 7",
       kernel_from_file},
      {"Your own", "shader", "file, picture1=none, picture2=none, picture3=none, picture4=none, *, width=none, height=none, time=0, border=none, ...", "Runs a plain GLSL, Shadertoy or ISF [shader](shaders.md).", "shader(\"examples/shaders/tint.frag\", [[0.5]], tint=[1, 0.5, 0])", "0.5 0.25 0 1",
       shader_from_file},
  };
  // clang-format on
}

} // namespace gpgpu::cli
