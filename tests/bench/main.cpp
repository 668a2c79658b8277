#include "cliffs.hpp"
#include "core/fail.hpp"
#include "support/folder.hpp"

#include <set>

namespace {

using namespace bench;

constexpr std::string_view usage =
    "bench [OPERATION...] [PROFILE...] [SIZE...] [--no-command] [--cliffs]\n"
    "Times those operations, or all, in gl33, gles2 and pi3, at the sizes small, large, awkward, "
    "thin,\n"
    "tall, rgb and grey. --no-command leaves out the command line; --cliffs adds tiling and "
    "start-up.";

/// The words of the call that name one of `known`, or all of those if none does.
std::set<std::string> chosen(std::set<std::string> &words, const std::set<std::string> &known) {
  std::set<std::string> named;
  for (const std::string &each : known) {
    named.insert(words.extract(each));
  }
  return named.empty() ? known : named;
}

void print_row(const std::string &profile, const Workload &workload, const Size &size,
               const Times &times) {
  const auto cell = [&](double ms) {
    return fmt::format("{:.2f} ({:.1f}x)", ms, ms / times.floor);
  };
  fmt::print("| {} | {} | {} {} | {:.2f} | {} | {} | {} | {} | {} |\n", workload.expression,
             profile, size.name, size.shape, times.floor, cell(times.first), cell(times.upload),
             cell(times.draw), cell(times.read_back), times.command ? cell(*times.command) : "-");
  std::fflush(stdout);
}

void time_all(std::set<std::string> words) {
  if (words.contains("--help")) {
    fmt::print("{}\n", usage);
    return;
  }
  const bool times_commands = words.erase("--no-command") == 0;
  const bool times_the_rest = words.erase("--cliffs") > 0 || words.empty();
  std::set<std::string> operations;
  for (const Workload &workload : workloads()) {
    operations.insert(workload.operation);
  }
  operations = chosen(words, operations);
  const std::set<std::string> profiles = chosen(words, {"gl33", "gles2", "pi3"});
  const std::set<std::string> sizes =
      chosen(words, {"small", "large", "awkward", "thin", "tall", "rgb", "grey"});
  if (!words.empty()) {
    gpgpu::fail("'{}' is no operation, profile or size\n{}", *words.begin(), usage);
  }
  const test::Folder folder;
  Cliffs cliffs;
  fmt::print(
      "Milliseconds on {}, and multiples of the floor.\n\n"
      "| Operation | Profile | Size | Floor | First call | Upload | Draw | Read-back | Command |\n"
      "|---|---|---|---|---|---|---|---|---|\n",
      gpgpu::Context().info().name);
  for (const std::string &profile : profiles) {
    Meter meter({.profile = profile}, times_commands ? folder / "" : "");
    for (const Workload &workload : workloads()) {
      if (!operations.contains(workload.operation)) {
        continue;
      }
      for (const Size &size : sizes_for(workload.input)) {
        if (sizes.contains(size.name)) {
          const Times times = meter.measure(workload, size.shape);
          print_row(profile, workload, size, times);
          cliffs.note(profile, workload, size, times);
        }
      }
    }
  }
  if (times_the_rest) {
    cliffs.measure_the_rest(folder / "");
  }
  cliffs.print();
}

} // namespace

int main(int count, char **words) try {
  time_all({words + 1, words + count});
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "bench: %s\n", error.what());
  return 1;
}
