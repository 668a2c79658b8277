#include "cli/run/evaluation.hpp"
#include "cli/run/inputs.hpp"
#include "cli/run/outputs.hpp"
#include "cli/run/stack.hpp"

#include <unistd.h>

namespace gpgpu::cli {
namespace {

/// Takes each result to the outputs, or folds them all into one.
class Results {
public:
  Results(const RunRequest &request, Outputs &outputs, Progress &progress)
      : outputs_(outputs), progress_(progress), stack_(request.reduce) {}

  void add(const std::filesystem::path &name, const Array &result) {
    if (stack_) {
      stack_->add(result);
      progress_.advance();
    } else {
      outputs_.add(name, result);
    }
  }

  void finish() {
    if (const std::optional<Array> result = stack_ ? stack_->result() : std::nullopt) {
      outputs_.add({}, *result);
    }
  }

private:
  Outputs &outputs_;
  Progress &progress_;
  std::optional<Stack> stack_;
};

void run_each(const Context &gpu, Inputs &inputs, Evaluation &evaluation, Results &results,
              Outputs &outputs, Progress &progress) {
  for (std::int64_t number = 0; std::optional<Item> item = inputs.next(); ++number) {
    progress.attempt(
        [&] {
          evaluation.take(std::exchange(item->upload, {})(gpu));
          if (!item->is_skipped) {
            results.add(item->name, evaluation.frame(number));
          }
        },
        item->name.string());
    if (!inputs.is_ready()) {
      outputs.flush(); // A result does not wait for the next frame of a camera.
    }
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
  std::optional<Inputs> inputs;
  if (request.frames == 0 && !plan.bare().empty()) {
    inputs.emplace(request, plan, formula.mentions("prev")); // It decodes while the device opens.
  }
  const Context gpu(options);
  const bool is_film = request.raw || request.frames > 0;
  Evaluation evaluation(gpu, formula, request, plan,
                        is_film || plan.bare().size() > 1 ? Evaluation::Calls::several
                                                          : Evaluation::Calls::one,
                        is_film ? Session(request.fps) : Session());
  Progress progress(inputs ? inputs->count() : static_cast<std::size_t>(request.frames),
                    !request.output.empty() || request.reduce || isatty(STDOUT_FILENO) == 0,
                    !is_film);
  Outputs outputs(gpu, request, plan, interruptions, progress);
  Results results(request, outputs, progress);
  try {
    if (inputs) {
      run_each(gpu, *inputs, evaluation, results, outputs, progress);
    } else if (request.frames > 0) {
      evaluation.take_only_input();
      for (std::int64_t number = 0; number < request.frames; ++number) {
        results.add(name_of_frame(number + 1), evaluation.frame(number));
      }
    } else {
      results.add({}, evaluation.frame(0));
    }
    results.finish();
  } catch (const Error &) {
    outputs.finish(); // The results before the failure are whole.
    throw;
  }
  outputs.finish();
  progress.throw_if_any_failed(request.reduce ? ", and the result leaves them out" : "");
}

} // namespace gpgpu::cli
