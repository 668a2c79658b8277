// A 3D program keeps its frame rate while a large product completes behind it, in slices.
#include "support/lesson.hpp"
#include "support/plot.hpp"
#include "support/scene.hpp"

#include <algorithm>

using namespace gpgpu;
using Clock = std::chrono::steady_clock;

struct Film {
  Plot::Line frames; // In milliseconds.
  double working = 0;

  [[nodiscard]] double percentile(double share) const {
    std::vector<double> sorted = frames.y;
    std::sort(sorted.begin(), sorted.end());
    return sorted[static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()))) -
                  1];
  }
};

// `work` is called after each frame from the tenth on, until it is done.
Film film(const std::string &name, const Scene &scene, const std::function<bool()> &work) {
  const auto ms_since = [](Clock::time_point start) {
    return 1000 * Seconds(Clock::now() - start).count();
  };
  Film result{{name}};
  bool is_done = false;
  for (int frame = 0; frame < 200 || !is_done; ++frame) {
    const Clock::time_point start = Clock::now();
    scene.draw(0.02F * static_cast<float>(frame));
    const double scene_time = ms_since(start);
    is_done = is_done || (frame >= 10 && work());
    result.frames.add(frame, ms_since(start));
    result.working += result.frames.y.back() - scene_time;
  }
  fmt::print(
      "{:<9} median {:5.1f} ms, 99th percentile {:5.1f}, longest {:6.1f}; the job took {:.0f}\n",
      name, result.percentile(0.5), result.percentile(0.99), result.percentile(1), result.working);
  return result;
}

void teach(Lesson &lesson) {
  const bare::Context host; // The program's own OpenGL context, with its own renderer.
  const Scene scene;
  const Context gpu = Context::adopt();
  const Seconds budget{gpu.info().software ? 0.016 : 0.002};
  const Array a = gpu.uniform({2048, 2048}, 1).eval();
  const Array b = gpu.uniform({2048, 2048}, 2).eval();
  const std::vector<float> expected = matmul(a, b).to_vector(); // This also compiles the shaders.
  const std::vector<float> first_frame = scene.pixels(0);

  const Film alone = film("alone", scene, [] { return true; });
  const Film unsliced = film("unsliced", scene, [&] {
    matmul(a, b).eval();
    gpu.finish();
    return true;
  });
  Job job(matmul(a, b));
  const Film sliced = film("sliced", scene, [&] { return job.run_for(budget); });

  fmt::print("With a budget of {:.0f} ms, a frame grew by {:.2f} budgets, and the job by {:.0f}%\n",
             1000 * budget.count(),
             (sliced.percentile(0.99) - alone.percentile(0.99)) / (1000 * budget.count()),
             100 * (sliced.working / unsliced.working - 1));
  lesson.check_near("the sliced product", job.result().to_vector(), expected, 0);
  lesson.check_near("the scene afterwards", scene.pixels(0), first_frame, 0);
  show("14_scene.png",
       as_picture(from_texture(gpu, scene.texture(), Scene::width, Scene::height), {}));
  show("14_frame_budget.svg", {.title = "Frame times beside a 2048 × 2048 product",
                               .x_label = "frame",
                               .y_label = "milliseconds",
                               .lines = {alone.frames, unsliced.frames, sliced.frames},
                               .log_y = true});
}
