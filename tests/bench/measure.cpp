#include "measure.hpp"

#include "cli/language/formula.hpp"
#include "core/fail.hpp"
#include "core/rect.hpp"
#include "core/stopwatch.hpp"
#include "support/bare_gl.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/io.hpp>

#include <fmt/ranges.h>

#include <random>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {
namespace {

using namespace gpgpu;

double ms_of(const std::function<void()> &work) {
  const Stopwatch watch;
  work();
  return 1000 * watch.elapsed().count();
}

/// An input on the host.
class Data {
public:
  Data(Input input, const Shape &shape, unsigned seed) : shape_(shape) {
    std::mt19937 random(seed);
    if (input == Input::picture || input == Input::colours) {
      // Patches with some noise, so that edges and regions are as few as in a photo.
      const Count row = shape.size() / shape[0];
      for (Count at = 0; at < shape.size(); ++at) {
        const Count patch = at / row / 40 * 131 + at % row * shape[1] / row / 40 * 71;
        levels_.push_back(static_cast<std::uint8_t>(patch * patch % 230 + random() % 16));
      }
      return;
    }
    for (Count at = 0; at < shape.size(); ++at) {
      const Count apart = std::abs(at / shape[0] - at % shape[0]);
      floats_.push_back(input == Input::system ? 1 / static_cast<float>(1 + apart * apart)
                                               : std::uniform_real_distribution<float>()(random));
    }
  }

  [[nodiscard]] Array on(const Context &gpu) const {
    return floats_.empty() ? gpu.image(shape_, levels_) : gpu.array(shape_, floats_);
  }
  [[nodiscard]] Count bytes() const { return std::ssize(levels_) + 4 * std::ssize(floats_); }

private:
  Shape shape_;
  std::vector<float> floats_;
  std::vector<std::uint8_t> levels_;
};

} // namespace

double median_ms(const std::function<void()> &work) {
  work();
  std::vector<double> times;
  for (double total = 0;
       times.size() < 11 && (total < 150 || times.size() < 3 || times.size() % 2 == 0);
       total += times.back()) {
    times.push_back(ms_of(work));
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void run_program(const std::vector<std::string> &arguments, const std::string &program) {
  std::vector<std::string> words{program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char *> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(),
                 [](std::string &word) { return word.data(); });
  pid_t child = 0;
  int status = 1;
  if (posix_spawn(&child, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0 ||
      waitpid(child, &status, 0) < 0 || status != 0) {
    fail("this failed: {}", fmt::join(words, " "));
  }
}

Meter::Meter(Options options, std::filesystem::path folder)
    : options_(std::move(options)), folder_(std::move(folder)), gpu_(options_) {}

Times Meter::measure(const Workload &workload, const Shape &shape) {
  gpu_ = Context(options_); // So that nothing is compiled yet.
  const std::string expression = expression_for(workload, shape);
  const cli::Formula formula(expression);
  std::map<std::string, Data> data;
  for (const char *name : {"x", "y"}) {
    if (formula.mentions(name)) {
      data.emplace(name, Data(workload.input, shape, name[0]));
    }
  }
  Times times;
  std::map<std::string, Array> inputs;
  times.upload = median_ms([&] {
    inputs.clear();
    for (const auto &[name, each] : data) {
      inputs[name] = each.on(gpu_);
    }
    gpu_.finish();
  });
  cli::Session session;
  Array result;
  bool gives_picture = false;
  const auto draw = [&] {
    result = {};
    result = formula.evaluate(gpu_, {inputs.begin(), inputs.end()}, session);
    gives_picture = workload.input >= Input::picture && result.picture();
    result = (gives_picture ? quantize(result, 8) : result).eval();
    gpu_.finish();
  };
  times.first = ms_of(draw);
  times.draw = median_ms(draw);
  std::vector<std::uint8_t> levels(gives_picture ? result.size() : 0);
  std::vector<float> floats(gives_picture ? 0 : result.size() * (result.is_complex() ? 2 : 1));
  times.read_back = median_ms([&] { gives_picture ? result.read(levels) : result.read(floats); });
  Count bytes = std::ssize(levels) + 4 * std::ssize(floats);
  for (const auto &[name, each] : data) {
    bytes += each.bytes();
  }
  times.floor = floor_for(bytes);
  if (!folder_.empty()) {
    times.command = command_time(expression, inputs, gives_picture);
  }
  return times;
}

double Meter::floor_for(std::int64_t bytes) {
  const Count columns = std::min<Count>(ceil_div(bytes, 32), 256) * 4;
  const Count rows = ceil_div(bytes, 8 * columns);
  double &floor = floors_[rows * columns];
  if (floor == 0) {
    const bare::Context context;
    const int width = static_cast<int>(columns / 4);
    bare::texture(0, width, static_cast<int>(rows), 4, std::vector<float>(rows * columns).data());
    bare::draw_into({bare::texture(1, width, static_cast<int>(rows), 4, nullptr)}, width,
                    static_cast<int>(rows));
    const auto draw = bare::quad(copying);
    floor = median_ms([&] {
      draw();
      glFinish();
    });
  }
  return floor;
}

double Meter::command_time(const std::string &expression,
                           const std::map<std::string, Array> &inputs, bool gives_picture) {
  std::vector<std::string> arguments{
      "run",       expression,
      "--profile", options_.profile,
      "-o",        folder_ / (gives_picture ? "out.tif" : "out.npy")};
  for (const auto &[name, array] : inputs) {
    const std::filesystem::path file = folder_ / (name + (array.picture() ? ".tif" : ".npy"));
    save(file, array);
    arguments.push_back(fmt::format("{}={}", name, file.string()));
  }
  return median_ms([&] { run_program(arguments); });
}

} // namespace bench
