#include "core/fail.hpp"

#include <gpgpu/inspect.hpp>

#include <fmt/ranges.h>

#include <map>

namespace gpgpu {
namespace {

std::string in_ms(Seconds time) { return fmt::format("{:.2f} ms", time.count() * 1000); }

std::string line_for(std::string_view verb, const Explanation::Stored &stored) {
  return fmt::format("  {:<8}{}: {} in {}\n", verb, stored.name, stored.shape, stored.storage);
}

} // namespace

std::string Explanation::text(bool with_glsl) const {
  std::string text =
      fmt::format("{}\n{} on {}\n", title,
                  pass_count == 1 ? "1 pass" : fmt::format("{} passes", pass_count), device);
  std::string shaders;
  std::map<std::string_view, std::size_t> numbers;
  std::int64_t last = 0;
  for (const Pass &pass : passes) {
    if (pass.number != last + 1) {
      text += fmt::format("\n({} passes are left out)\n", pass.number - last - 1);
    }
    last = pass.number;
    text += fmt::format("\nPass {}: {}\n", pass.number, fmt::join(pass.operations, ", "));
    for (const auto &input : pass.inputs) {
      text += line_for("reads", *input);
    }
    text += line_for("writes", *pass.output);
    const auto [shader, is_new] = numbers.emplace(pass.glsl, numbers.size() + 1);
    shaders += is_new ? fmt::format("\n// ---- Shader {} ----\n{}", shader->second, pass.glsl) : "";
    text += fmt::format(
        "  {:<8}because {}\n  {:<8}shader {} in {} draw(s) to {} target(s): compile {}, draw {}\n",
        "ends", pass.cut, "runs", shader->second, pass.draws, pass.targets, in_ms(pass.compile),
        in_ms(pass.draw));
  }
  text += fmt::format("\nUpload {}, compile {}, draw {}, read-back {}\n", in_ms(upload),
                      in_ms(compile), in_ms(draw), in_ms(read_back));
  return with_glsl ? text + shaders : text;
}

} // namespace gpgpu
