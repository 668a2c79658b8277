#include "cli/commands.hpp"
#include "cli/language/formula.hpp"
#include "io/formats.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gpgpu::cli {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, fs::path>;

/// A file that exists is a file, even if its name has an equals sign.
Files files_by_name(const std::vector<std::string> &inputs) {
  Files files;
  for (const std::string &input : inputs) {
    const std::string name = input.substr(0, input.find('='));
    std::error_code ignored;
    const bool is_named = name != input && is_name(name) && !fs::exists(input, ignored);
    const auto [entry, is_new] =
        files.emplace(is_named ? name : "x", input.substr(is_named ? name.size() + 1 : 0));
    if (!is_new) {
      throw UsageError(fmt::format(
          "two files would be named '{}'; name each one, as in a=FILE b=FILE", entry->first));
    }
  }
  return files;
}

void check_output(const RunRequest &request, const Files &files) {
  try {
    io::expect_known_extension(request.output);
  } catch (const Error &error) {
    throw UsageError(error.what());
  }
  for (const auto &[name, path] : files) {
    std::error_code absent;
    if (!request.overwrite && fs::equivalent(path, request.output, absent)) {
      throw UsageError(
          fmt::format("{} is an input; --overwrite allows replacing it", request.output));
    }
  }
}

} // namespace

std::string as_lines(const Array &x) {
  const std::vector<float> values = x.to_vector();
  const std::int64_t per_line =
      x.shape().axes() < 2 ? x.size() : x.size() / std::max<std::int64_t>(x.shape()[0], 1);
  const auto plain = [](float value) { return std::isnan(value) ? NAN : value; }; // Never "-nan".
  std::string text;
  auto value = values.begin();
  for (std::int64_t element = 1; element <= x.size(); ++element) {
    fmt::format_to(std::back_inserter(text), "{}", plain(*value++));
    if (x.is_complex()) {
      fmt::format_to(std::back_inserter(text), "{:+}j", plain(*value++));
    }
    text += element % per_line == 0 ? '\n' : ' ';
  }
  return text;
}

void run(const RunRequest &request, const Options &options) {
  const Formula formula(request.expression);
  const Files files = files_by_name(request.inputs);
  if (!request.output.empty()) {
    check_output(request, files);
  }
  const Context gpu(options);
  Bindings bindings;
  for (const auto &[name, path] : files) {
    bindings[name] = load_any(gpu, path, request.load);
  }
  const Array result = formula.evaluate(gpu, bindings);
  for (const auto &[name, path] : files) {
    if (!formula.mentions(name)) {
      throw UsageError(
          fmt::format("the expression never uses '{}', which is {}", name, path.string()));
    }
  }
  bindings.clear(); // Each input is freed as soon as the passes have read it.
  if (request.output.empty()) {
    fmt::print("{}", as_lines(result));
  } else if (const SaveReport report = save(request.output, result, request.save);
             report.nans > 0) {
    fmt::print(stderr, "gpgpu: {}: {} NaN value(s) saved as 0\n", request.output, report.nans);
  }
}

} // namespace gpgpu::cli
