#pragma once

#include "cli/commands.hpp"
#include "core/options.hpp"

#include <CLI/CLI.hpp>

/// The groups of options that commands share. Only main.cpp includes this: CLI11 compiles slowly.
namespace gpgpu::cli {

inline void add_device_options(CLI::App &command, Options &options) {
  const std::string group = "Device";
  command
      .add_option("--device", options.device,
                  "A number from 'gpgpu info', part of a name, a render node, software or window")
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

inline void add_reading_options(CLI::App &command, LoadOptions &options) {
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

inline void add_expression(CLI::App &command, RunRequest &request) {
  command
      .add_option("expression", request.expression,
                  "Such as 'a @ b + 1'; 'gpgpu ops' lists the operations")
      ->required();
  command.add_option("inputs", request.inputs, "NAME=FILE, or files and folders to be x in turn");
  add_reading_options(command, request.load);
}

inline void add_film_options(CLI::App &command, RunRequest &request) {
  const std::string group = "Animation";
  command.add_option("--fps", request.fps, "Frames in a second of 'time'")
      ->check(CLI::Range(1e-3, 1e6))
      ->check([](const std::string &text) {
        return text.find_first_of("nN") != std::string::npos ? "expected a number" : "";
      })
      ->capture_default_str()
      ->group(group);
  CLI::Option *iterate =
      command.add_flag("--iterate", request.iterate, "Feed each result back as x")->group(group);
  command.add_option("--start", request.start, "An expression for the first x")
      ->needs(iterate)
      ->group(group);
}

inline void add_run_options(CLI::App &command, RunRequest &request) {
  add_film_options(command, request);
  command.get_option("--iterate")
      ->needs(command
                  .add_option("--frames", request.frames,
                              "Evaluate this many times, with 'time' and 'frame' going on")
                  ->check(CLI::Range(1, 999'999))
                  ->group("Animation"));
  command.add_option("-o,--output", request.output,
                     "A file, a folder, a pattern with {name}, or - for raw frames; without it, "
                     "numbers are printed");
  command.add_flag("--skip-existing", request.skip_existing,
                   "Pass over inputs whose output exists");
  command.add_flag("--no-mpi", request.no_mpi, "Under mpirun, do the whole batch in this process");
  static const std::map<std::string, Reduce> folds{{"mean", Reduce::mean},
                                                   {"sum", Reduce::sum},
                                                   {"min", Reduce::min},
                                                   {"max", Reduce::max},
                                                   {"last", Reduce::last}};
  command
      .add_option_function<std::string>(
          "--reduce", [&](const std::string &name) { request.reduce = folds.at(name); },
          "Fold the results of all inputs into one")
      ->check(CLI::IsMember(folds));
  command.add_option_function<std::string>(
      "--raw", [&](const std::string &text) { request.raw = RawFormat::parse(text); },
      "Read the input, or - for standard input, as frames of WxH:gray, rgb24, rgba or yuv420p");
  command.add_flag("--overwrite", request.overwrite, "Allow the output to replace an input");
  command.add_option("--depth", request.save.depth, "Bits per channel of a picture")
      ->check(CLI::IsMember({8, 16, 32}));
  command.add_option("--quality", request.save.quality, "Of a JPEG")
      ->check(CLI::Range(1, 100))
      ->capture_default_str();
}

} // namespace gpgpu::cli
