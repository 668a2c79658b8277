#include "cli/run/evaluation.hpp"
#include "cli/run/inputs.hpp"
#include "cli/run/outputs.hpp"
#include "cli/run/tally.hpp"
#include "core/options.hpp"

#include <unistd.h>

#include <fmt/ranges.h>

namespace gpgpu::cli {
namespace {

bool is_film(const RunRequest &request) { return request.raw || request.frames > 0; }

/// Takes each result to the outputs, or folds them all into one.
class Run {
public:
  Run(const RunRequest &request, const Options &options, const Formula &formula, const Plan &plan,
      Interruptions &interruptions, Share share)
      : request_(request), share_(share),
        inputs_(request.frames == 0 && !plan.bare().empty()
                    ? std::make_unique<Inputs>(request, plan, share, formula.mentions("prev"))
                    : nullptr),
        gpu_(options),
        evaluation_(gpu_, formula, request, plan,
                    is_film(request) || plan.bare().size() > 1 ? Evaluation::Calls::several
                                                               : Evaluation::Calls::one,
                    is_film(request) ? Session(request.fps) : Session()),
        progress_(inputs_ ? inputs_->count() : static_cast<std::size_t>(request.frames),
                  !request.output.empty() || request.reduce || isatty(STDOUT_FILENO) == 0,
                  share.among > 1 ? Progress::Failure::is_kept
                                  : (plan.bare().size() > 1 ? Progress::Failure::is_said
                                                            : Progress::Failure::ends_all)),
        outputs_(gpu_, request, plan, interruptions, progress_), stack_(request.reduce) {}

  void work(Ranks &ranks) {
    try {
      evaluate_all();
    } catch (const Error &) {
      outputs_.finish(); // The results before the failure are whole.
      throw;
    }
    outputs_.finish();
    std::optional<Tally> tally =
        Tally{inputs_ ? inputs_->count().value_or(0) : 0, progress_.failures()};
    if (share_.among > 1 && !(tally = collect(ranks, gpu_, *tally, stack_))) {
      return;
    }
    if (const std::optional<Array> result = stack_ ? stack_->result() : std::nullopt) {
      progress_.end_all_at_a_failure();
      outputs_.add({}, *result);
      outputs_.finish();
    }
    if (!tally->failures.empty()) {
      fail("{} of {} files failed{}{}", tally->failures.size(), tally->files,
           request_.reduce ? ", and the result leaves them out" : "",
           share_.among > 1 ? fmt::format(":\n  {}", fmt::join(tally->failures, "\n  ")) : "");
    }
  }

private:
  void evaluate_all() {
    if (inputs_) {
      evaluate_inputs();
    } else if (request_.frames > 0) {
      evaluation_.take_only_input();
      for (std::int64_t number = 0; number < request_.frames; ++number) {
        add(name_of_frame(number + 1), evaluation_.frame(number));
      }
    } else {
      add({}, evaluation_.frame(0));
    }
  }

  void evaluate_inputs() {
    for (std::int64_t number = 0; std::optional<Item> item = inputs_->next(); ++number) {
      progress_.attempt([&] { evaluate(*item, number); }, item->name.string());
      if (!inputs_->is_ready()) {
        outputs_.flush(); // A result does not wait for the next frame of a camera.
      }
    }
  }

  void evaluate(Item &item, std::int64_t number) {
    try {
      evaluation_.take(std::exchange(item.upload, {})(gpu_));
      if (item.role == Item::Role::gives_shape) {
        stack_->expect_shape(evaluation_.frame(number).shape());
      } else if (item.role == Item::Role::is_input) {
        add(item.name, evaluation_.frame(number));
      }
    } catch (const Error &) {
      if (item.role ==
          Item::Role::is_input) { // Otherwise it is another run's failure, or another rank's.
        throw;
      }
    }
  }

  void add(const std::filesystem::path &name, const Array &result) {
    if (stack_) {
      stack_->add(result);
      progress_.advance();
    } else {
      outputs_.add(name, result);
    }
  }

  const RunRequest &request_;
  Share share_;
  std::unique_ptr<Inputs> inputs_; ///< First, so that it decodes while the device opens.
  Context gpu_;
  Evaluation evaluation_;
  Progress progress_;
  Outputs outputs_;
  std::optional<Stack> stack_;
};

} // namespace

void run(const RunRequest &request, Options options) {
  const Formula formula(request.expression);
  const Plan plan(request);
  if (request.output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError(
        "-o - writes raw frames, which a terminal cannot show; send them to a pipe or a file");
  }
  std::error_code absent;
  const bool is_done =
      request.skip_existing && request.reduce && std::filesystem::exists(request.output, absent);
  Interruptions interruptions;
  // What must come in order cannot be shared.
  const bool may_share = plan.bare().size() > 1 && request.output != "-" &&
                         request.reduce != Reduce::last && !request.no_mpi;
  Ranks ranks(may_share ? std::optional(fmt::format("{} {} {}", request.expression,
                                                    fmt::join(request.inputs, " "), request.output))
                        : std::nullopt);
  if (is_done) {
    fmt::print(stderr, "gpgpu: {} exists, and is kept\n", request.output);
    return;
  }
  options = completed(options);
  if (ranks.local() > 0 && options.device.empty()) {
    options.device = device_for_rank(ranks.local(), devices());
  }
  Run(request, options, formula, plan, interruptions, {ranks.own(), ranks.count()}).work(ranks);
}

} // namespace gpgpu::cli
