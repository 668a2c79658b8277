#include "cli/commands.hpp"
#include "cli/language/syntax.hpp"
#include "core/options.hpp"
#include "io/words.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstdio>

namespace {

using namespace gpgpu;

enum Status { done = 0, failed = 1, wrong_call = 2 };

void add_device_options(CLI::App &command, Options &options) {
  const std::string group = "Device";
  command
      .add_option("--device", options.device,
                  "A number from 'gpgpu info', part of a name, software or window")
      ->group(group);
  command
      .add_option("--profile", options.profile,
                  "Imitate a class of hardware; 'gpgpu info' lists them")
      ->group(group);
  command
      .add_flag_callback(
          "--fallback", [&] { options.fallback = true; },
          "Let work that a named device or profile cannot do move to the software renderer")
      ->group(group);
  command.add_option("--max-texture", options.max_texture, "Lower the longest side of a texture")
      ->group(group);
  command
      .add_option_function<std::string>(
          "--memory",
          [&](const std::string &text) { options.memory = parse_amount(text, "--memory"); },
          "Bytes of textures to keep on the device, such as 64M")
      ->group(group);
}

void add_run_options(CLI::App &command, cli::RunRequest &request) {
  command
      .add_option("expression", request.expression,
                  "Such as 'a @ b + 1'; 'gpgpu ops' lists the operations")
      ->required();
  command.add_option("inputs", request.inputs, "NAME=FILE, or files and folders to be x in turn");
  command.add_option("-o,--output", request.output,
                     "A file, a folder, a pattern with {name}, or - for raw frames; without it, "
                     "numbers are printed");
  command.add_flag("--skip-existing", request.skip_existing,
                   "Pass over inputs whose output exists");
  static const std::map<std::string, cli::Reduce> folds{{"mean", cli::Reduce::mean},
                                                        {"sum", cli::Reduce::sum},
                                                        {"min", cli::Reduce::min},
                                                        {"max", cli::Reduce::max}};
  command
      .add_option_function<std::string>(
          "--reduce", [&](const std::string &name) { request.reduce = folds.at(name); },
          "Fold the results of all inputs into one")
      ->check(CLI::IsMember(folds));
  command.add_option_function<std::string>(
      "--raw", [&](const std::string &text) { request.raw = cli::RawFormat::parse(text); },
      "Read the input, or - for standard input, as frames of WxH:gray, rgb24, rgba or yuv420p");
  command.add_flag("--overwrite", request.overwrite, "Allow the output to replace an input");
  command.add_option("--depth", request.save.depth, "Bits per channel of a picture")
      ->check(CLI::IsMember({8, 16, 32}));
  command.add_option("--quality", request.save.quality, "Of a JPEG")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
}

void add_reading_options(CLI::App &command, LoadOptions &options) {
  CLI::App &group = *command.add_option_group("Reading");
  group.add_flag("--round", options.round, "Accept inputs that float32 cannot hold");
  group.add_option("--page", options.page, "Of a TIFF, from 1")->check(CLI::PositiveNumber);
  group
      .add_option("--columns", options.columns,
                  "Of a table: names or numbers from 1, between commas")
      ->delimiter(',')
      ->allow_extra_args(false);
  group
      .add_option_function<std::string>(
          "--delimiter",
          [&](const std::string &name) {
            options.delimiter = name == "tab" ? '\t' : (name == "space" ? ' ' : name[0]);
          },
          "Of a table")
      ->check(CLI::IsMember({",", ";", "|", "tab", "space"}));
  group
      .add_option_function<std::string>(
          "--decimal", [&](const std::string &mark) { options.decimal = mark[0]; },
          "The decimal mark of a table")
      ->check(CLI::IsMember({".", ","}));
  group.add_option("--skip-lines", options.skip_lines, "At the top of a table")
      ->check(CLI::NonNegativeNumber);
}

/// CLI11 takes its arguments backwards. It would read the expression '-x' as an option and '[1, 2]'
/// as a list of arguments, which a space in front prevents.
std::vector<std::string> arguments_of(int count, char **values, const CLI::App &run) {
  std::vector<std::string> arguments(values + 1, values + count);
  if (arguments.size() > 1 && arguments[0] == "run" && arguments[1].starts_with('-') &&
      !arguments[1].starts_with("--") && run.get_option_no_throw(arguments[1]) == nullptr) {
    arguments[1].insert(0, " ");
  }
  return {arguments.rbegin(), arguments.rend()};
}

Status dispatch(int count, char **values) {
  CLI::App app("Matrix and image operations as fragment shaders.", "gpgpu");
  app.set_version_flag("--version", GPGPU_VERSION);
  app.require_subcommand(1);
  Options options;
  cli::RunRequest request;
  CLI::App &run = *app.add_subcommand("run", "Evaluate an expression over files");
  add_run_options(run, request);
  add_reading_options(run, request.load);
  CLI::App &info =
      *app.add_subcommand("info", "Show the devices, their limits and measured precision");
  bool json = false;
  info.add_flag("--json", json, "Write JSON");
  const CLI::App &check = *app.add_subcommand("check", "Run known answers on the device");
  CLI::App &ops = *app.add_subcommand("ops", "List the operations, with an example each");
  std::string name;
  ops.add_option("name", name, "Describe only this one");
  bool markdown = false;
  ops.add_flag("--markdown", markdown, "Write the reference page");
  for (CLI::App *command : app.get_subcommands(nullptr)) {
    add_device_options(*command, options);
  }
  try {
    app.parse(arguments_of(count, values, run));
    limits_of(completed(options));
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? done : wrong_call;
  } catch (const Error &error) {
    throw cli::UsageError(error.what());
  }
  if (run.parsed()) {
    cli::run(request, options);
  } else if (info.parsed()) {
    cli::info(options, json);
  } else if (check.parsed()) {
    cli::check(options);
  } else if (markdown) {
    fmt::print("{}", cli::operations_reference());
  } else {
    cli::list_operations(name);
  }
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
