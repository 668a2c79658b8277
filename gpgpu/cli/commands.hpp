#pragma once

#include "cli/run/video.hpp"

#include <gpgpu/io.hpp>

#include <string>
#include <vector>

/// Each command writes its results to standard output and its messages to standard error. It throws
/// `UsageError` at a wrong call, and `Error` when its work fails.
namespace gpgpu::cli {

enum class Reduce { mean, sum, min, max, last };

struct RunRequest {
  std::string expression;
  std::vector<std::string> inputs; ///< `FILE` or `NAME=FILE`.
  std::string output;
  bool overwrite = false;
  bool skip_existing = false;
  bool no_mpi = false;
  std::optional<Reduce> reduce;
  std::optional<RawFormat> raw;
  std::int64_t frames = 0;
  double fps = ShaderOptions{}.fps;
  bool iterate = false;
  std::string start; ///< An expression for the first `x`.
  LoadOptions load;
  SaveOptions save;
};

struct CompareRequest {
  std::string a;
  std::string b;
  double rtol = 1e-5;
  double atol = 1e-8;
  LoadOptions load;
};

void run(const RunRequest &request, Options options);
/// Prints the passes, or writes them to the request's output as a page.
void explain(RunRequest request, const Options &options, bool with_glsl);
void view(const RunRequest &request, Options options, bool paused);
/// Fails unless the files agree.
void compare(const CompareRequest &request, const Options &options);

void info(const Options &options, bool json);
void describe(const DeviceInfo &device);

/// Prints a table of known answers, and fails if one is wrong.
void check(Options options);

/// Lists the operations, or describes the one that is named.
void list_operations(const std::string &name);

/// The text of docs/operations.md.
std::string operations_reference();

/// A row per line, with the digits that give the same float32 back.
std::string as_lines(const Array &x);

} // namespace gpgpu::cli
