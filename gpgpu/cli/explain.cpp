#include "cli/run/evaluation.hpp"
#include "io/words.hpp"

#include <gpgpu/image.hpp>
#include <gpgpu/inspect.hpp>

namespace gpgpu::cli {

void explain(RunRequest request, const Options &options, bool with_glsl) {
  const std::filesystem::path page = std::exchange(request.output, "");
  const std::string extension = io::lower_case(page.extension().string());
  if (!page.empty() && extension != ".html" && extension != ".htm") {
    throw UsageError(fmt::format("{}: expected the extension .html for a report", page.string()));
  }
  const Formula formula(request.expression);
  const Plan plan(request);
  if (!page.empty()) {
    plan.expect_no_input_at(page);
  }
  const Context gpu(options);
  Explanation explanation = gpgpu::explain(gpu, [&] {
    Evaluation evaluation(gpu, formula, request, plan, Evaluation::Calls::one, Session());
    evaluation.take_only_input();
    const Array result = evaluation.frame(0);
    // These are the passes of saving it as a picture.
    return result.picture() && result.picture()->depth == 8 ? quantize(result, 8) : result;
  });
  explanation.title = request.expression;
  if (page.empty()) {
    fmt::print("{}", io::printable(explanation.text(with_glsl)));
    return;
  }
  const std::string html = explanation.html();
  io::naming(page, [&] { io::write_file(page, io::Bytes(html.begin(), html.end())); });
}

} // namespace gpgpu::cli
