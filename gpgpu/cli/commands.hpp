#pragma once

#include "cli/run/video.hpp"

#include <gpgpu/io.hpp>

#include <string>
#include <vector>

/// Each command writes its results to standard output and its messages to standard error. It throws
/// `UsageError` at a wrong call, and `Error` when its work fails.
namespace gpgpu::cli {

enum class Reduce { mean, sum, min, max };

struct RunRequest {
  std::string expression;
  std::vector<std::string> inputs; ///< `FILE` or `NAME=FILE`.
  std::string output;
  bool overwrite = false;
  bool skip_existing = false;
  std::optional<Reduce> reduce;
  std::optional<RawFormat> raw;
  LoadOptions load;
  SaveOptions save;
};

void run(const RunRequest &request, const Options &options);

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
