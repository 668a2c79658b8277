#include "cli/language/formula.hpp"
#include "cli/run/inputs.hpp"
#include "cli/run/outputs.hpp"
#include "cli/run/stack.hpp"

#include <unistd.h>

namespace gpgpu::cli {
namespace {

/// Evaluates the formula for one input after another.
class Evaluation {
public:
  Evaluation(const Context &gpu, const Formula &formula, const RunRequest &request,
             const Plan &plan)
      : gpu_(gpu), formula_(formula), plan_(plan),
        is_only_call_(plan.bare().size() <= 1 && !request.raw),
        keeps_previous_(formula.mentions("prev") && !plan.named().contains("prev")) {
    for (const auto &[name, path] : plan.named()) {
      named_[name] = load_any(gpu, path, request.load);
    }
  }

  Array of(std::optional<Item> item) {
    // Each input is freed as soon as the passes have read it.
    Bindings bindings = is_only_call_ ? std::move(named_) : named_;
    if (item) {
      const std::optional<io::Loaded> before = previous_;
      bindings["x"] = upload(*item);
      if (keeps_previous_) {
        bindings["prev"] = before.value_or(bindings["x"]);
      }
    }
    Array result = formula_.evaluate(gpu_, bindings);
    for (const auto &[name, value] : bindings) {
      if (!formula_.mentions(name) && !(name == "x" && keeps_previous_)) {
        const auto path = plan_.named().find(name);
        throw UsageError(fmt::format(
            "the expression never uses '{}', which is {}", name,
            (path != plan_.named().end() ? path->second : plan_.bare()[0].file).string()));
      }
    }
    return result;
  }

  io::Loaded upload(Item &item) {
    io::Loaded x = item.upload(gpu_);
    const auto *array = std::get_if<Array>(&x);
    if (array != nullptr && std::exchange(last_shape_, array->shape()) != array->shape()) {
      gpu_.trim(); // Textures of other sizes would pile up.
    }
    if (keeps_previous_) {
      previous_ = x;
    }
    return x;
  }

private:
  const Context &gpu_;
  const Formula &formula_;
  const Plan &plan_;
  bool is_only_call_;
  bool keeps_previous_;
  Bindings named_;
  std::optional<io::Loaded> previous_;
  Shape last_shape_;
};

void run_each(Inputs &inputs, Evaluation &evaluation, Outputs &outputs, Progress &progress,
              std::optional<Stack> stack) {
  while (std::optional<Item> item = inputs.next()) {
    const std::filesystem::path name = item->name;
    progress.attempt(
        [&] {
          if (item->is_skipped) {
            evaluation.upload(*item);
          } else if (stack) {
            stack->add(evaluation.of(std::move(item)));
            progress.advance();
          } else {
            const Array result = evaluation.of(std::move(item));
            outputs.add(name, result);
          }
        },
        name.string());
    if (!inputs.is_ready()) {
      outputs.flush(); // A result does not wait for the next frame of a camera.
    }
  }
  if (const std::optional<Array> result = stack ? stack->result() : std::nullopt) {
    outputs.add({}, *result);
  }
}

} // namespace

void run(const RunRequest &request, const Options &options) {
  const Formula formula(request.expression);
  const Plan plan(request);
  if (request.output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError(
        "-o - writes raw frames, which a terminal cannot show; send them to a pipe or a file");
  }
  if (std::error_code absent;
      request.skip_existing && request.reduce && std::filesystem::exists(request.output, absent)) {
    fmt::print(stderr, "gpgpu: {} exists, and is kept\n", request.output);
    return;
  }
  Interruptions interruptions;
  Inputs inputs(request, plan, formula.mentions("prev")); // It decodes while the device opens.
  const Context gpu(options);
  Evaluation evaluation(gpu, formula, request, plan);
  Progress progress(inputs.count(),
                    !request.output.empty() || request.reduce || isatty(STDOUT_FILENO) == 0);
  Outputs outputs(gpu, request, plan, interruptions, progress);
  try {
    if (plan.bare().empty()) {
      outputs.add({}, evaluation.of(std::nullopt));
    } else {
      run_each(inputs, evaluation, outputs, progress,
               request.reduce ? std::optional(Stack(*request.reduce)) : std::nullopt);
    }
  } catch (const Error &) {
    outputs.finish(); // The results before the failure are whole.
    throw;
  }
  outputs.finish();
  progress.throw_if_any_failed(request.reduce ? ", and the result leaves them out" : "");
}

} // namespace gpgpu::cli
