#include "cli/run/evaluation.hpp"

#include <gpgpu/inspect.hpp>

namespace gpgpu::cli {

void view(const RunRequest &request, Options options, bool paused) {
  if (!options.device.empty() && options.device != "window") {
    throw UsageError("view draws with the display's own device, so --device cannot choose another");
  }
  options.device = "window";
  const Formula formula(request.expression);
  const Plan plan(request);
  const Context gpu(options);
  Evaluation evaluation(gpu, formula, request, plan, Evaluation::Calls::several,
                        Session(request.fps));
  Session &session = evaluation.session();
  evaluation.take_only_input();
  try {
    evaluation.frame(0).eval();
  } catch (const UsageError &) {
    throw;
  } catch (const Error &) {
    if (!session.watches_files()) { // Then no editing could mend it.
      throw;
    }
  }
  const bool follows_time =
      request.iterate || formula.mentions("time") || formula.mentions("frame");
  gpgpu::view(gpu, [&](std::int64_t number) { return evaluation.frame(number); },
              {.title = request.expression,
               .before = evaluation.input(),
               .moves = [&] { return follows_time || session.has_moving_shaders(); },
               .has_changed = [&] { return session.notice_changes(); },
               .fps = request.fps,
               .paused = paused});
}

} // namespace gpgpu::cli
