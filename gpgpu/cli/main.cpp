#include "cli/flags.hpp"
#include "cli/language/syntax.hpp"
#include "io/words.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace {

using namespace gpgpu;

enum Status { done = 0, failed = 1, wrong_call = 2 };

/// CLI11 takes its arguments backwards. It would read the expression '-x' as an option, which a
/// space in front prevents.
std::vector<std::string> arguments_of(int count, char **values) {
  std::vector<std::string> arguments(values + 1, values + count);
  if (arguments.size() > 1 &&
      (arguments[0] == "run" || arguments[0] == "explain" || arguments[0] == "view") &&
      arguments[1].starts_with('-') && !arguments[1].starts_with("--") && arguments[1] != "-o" &&
      arguments[1] != "-h") {
    arguments[1].insert(0, " ");
  }
  return {arguments.rbegin(), arguments.rend()};
}

Status dispatch(int count, char **values) {
  CLI::App app("Matrix and image operations as fragment shaders.", "gpgpu");
  app.set_version_flag("--version", GPGPU_VERSION);
  app.require_subcommand(1);
  Options options;
  std::map<const CLI::App *, std::function<void()>> actions;
  const auto add_command = [&](const char *name, const char *summary,
                               std::function<void()> action) -> CLI::App & {
    CLI::App &command = *app.add_subcommand(name, summary);
    actions[&command] = std::move(action);
    return command;
  };

  cli::RunRequest request;
  CLI::App &run =
      add_command("run", "Evaluate an expression over files", [&] { cli::run(request, options); });
  add_expression(run, request);
  add_run_options(run, request);

  bool no_glsl = false;
  CLI::App &explain = add_command(
      "explain", "List the passes of an expression, or write a page that steps through them",
      [&] { cli::explain(request, options, !no_glsl); });
  add_expression(explain, request);
  explain.add_option("-o,--output", request.output, "An .html file");
  explain.add_flag("--no-glsl", no_glsl, "Leave the shaders out of the list");

  bool paused = false;
  CLI::App &view =
      add_command("view", "Show an expression in a window, and follow its shader files",
                  [&] { cli::view(request, options, paused); });
  add_expression(view, request);
  add_film_options(view, request);
  view.add_flag("--paused", paused, "Wait at the first frame");

  cli::CompareRequest pair;
  CLI::App &compare =
      add_command("compare", "Fail unless two files agree: |A - B| <= atol + rtol |B|",
                  [&] { cli::compare(pair, options); });
  compare.add_option("A", pair.a, "The file to judge")->required();
  compare.add_option("B", pair.b, "The reference")->required();
  compare.add_option("--rtol", pair.rtol, "Relative")
      ->check(CLI::Range(0.0, 1e30))
      ->capture_default_str();
  compare.add_option("--atol", pair.atol, "Absolute")
      ->check(CLI::Range(0.0, 1e30))
      ->capture_default_str();
  cli::add_reading_options(compare, pair.load);

  bool json = false;
  add_command("info", "Show the devices, their limits and measured precision", [&] {
    cli::info(options, json);
  }).add_flag("--json", json, "Write JSON");

  add_command("check", "Run known answers on the device", [&] { cli::check(options); });

  std::string name;
  bool markdown = false;
  CLI::App &ops = add_command("ops", "List the operations, with an example each", [&] {
    markdown ? fmt::print("{}", cli::operations_reference()) : cli::list_operations(name);
  });
  ops.add_option("name", name, "Describe only this one");
  ops.add_flag("--markdown", markdown, "Write the reference page");

  for (CLI::App *command : app.get_subcommands(nullptr)) {
    cli::add_device_options(*command, options);
  }
  try {
    app.parse(arguments_of(count, values));
    limits_of(completed(options));
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? done : wrong_call;
  } catch (const Error &error) {
    throw cli::UsageError(error.what());
  }
  actions.at(app.get_subcommands().front())();
  if (std::fflush(stdout) != 0) {
    throw Error("standard output cannot be written");
  }
  return done;
}

Status report(const char *message, Status status) {
  std::fprintf(stderr, "gpgpu: %s\n", io::printable(message).c_str());
  return status;
}

} // namespace

int main(int count, char **values) {
  try {
    return dispatch(count, values);
  } catch (const cli::UsageError &error) {
    return report(error.what(), wrong_call);
  } catch (const std::bad_alloc &) {
    return report("the host ran out of memory", failed);
  } catch (const std::exception &error) {
    return report(error.what(), failed);
  }
}
