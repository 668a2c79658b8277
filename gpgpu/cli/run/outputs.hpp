#pragma once

#include "cli/run/interruptions.hpp"
#include "cli/run/plan.hpp"
#include "cli/run/progress.hpp"

#include <deque>
#include <future>

namespace gpgpu::cli {

/// Takes results to files or to standard output. While the device works on one, the one before is
/// read back, and other threads encode and write those before that.
class Outputs {
public:
  Outputs(const Context &gpu, const RunRequest &request, const Plan &plan,
          Interruptions &interruptions, Progress &progress)
      : gpu_(gpu), request_(request), plan_(plan), interruptions_(interruptions),
        progress_(progress) {}

  /// Starts the work for the input of this name.
  void add(const std::filesystem::path &name, const Array &result);
  /// Reads back the last result, and starts writing it.
  void flush();
  /// Waits until all are written.
  void finish();

private:
  /// For any thread.
  using Write = std::function<void()>;
  /// Waits for the device.
  using Download = std::function<Write()>;

  Download to_file(const std::filesystem::path &path, const Array &result);
  Download to_frame(const Array &result);
  [[nodiscard]] Download to_text(const std::filesystem::path &name, const Array &result) const;
  void wait_until_writing(std::size_t most);

  const Context &gpu_;
  const RunRequest &request_;
  const Plan &plan_;
  Interruptions &interruptions_;
  Progress &progress_;
  std::optional<RawFormat> written_format_;
  Download waiting_;
  std::deque<std::future<void>> writing_;
};

} // namespace gpgpu::cli
