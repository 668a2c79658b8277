#pragma once

#include "cli/commands.hpp"

#include <map>
#include <set>

namespace gpgpu::cli {

/// A file, or one page of a TIFF.
struct Source {
  std::filesystem::path file;
  int page = 0;

  /// What messages and outputs are named after.
  [[nodiscard]] std::filesystem::path name() const;
};

/// The files of a run. All that can be refused from their names alone is refused here, before any
/// work.
class Plan {
public:
  /// Throws `UsageError`.
  explicit Plan(const RunRequest &request);

  [[nodiscard]] const std::map<std::string, std::filesystem::path> &named() const { return named_; }
  /// Each is `x` in turn. A folder stands for the files in it.
  [[nodiscard]] const std::vector<Source> &bare() const { return bare_; }
  /// Whether there is a result for each of several inputs or frames.
  [[nodiscard]] bool is_batch() const { return is_batch_; }
  /// Where the result for an input or a frame of this name goes; empty for standard output.
  [[nodiscard]] std::filesystem::path output_for(const std::filesystem::path &input) const;
  /// Throws if writing `output` would lose an input.
  void expect_no_input_at(const std::filesystem::path &output) const;

private:
  void add_input(const std::string &input);
  void add_bare(const std::filesystem::path &file);
  void check_inputs() const;
  void check_outputs() const;

  const RunRequest &request_;
  std::map<std::string, std::filesystem::path> named_;
  std::vector<Source> bare_;
  std::set<std::filesystem::path> resolved_inputs_;
  bool is_batch_ = false;
  bool writes_to_folder_ = false;
};

} // namespace gpgpu::cli
