#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gpgpu::cli {

/// The processes that `mpirun` has started; or this one alone, without it or without MPI.
class Ranks {
public:
  /// Returns when all have come this far. Ranks that were given different calls each work alone, as
  /// one without a call does, which leaves MPI untouched.
  explicit Ranks(const std::optional<std::string> &call);
  Ranks(const Ranks &) = delete;
  Ranks &operator=(const Ranks &) = delete;
  /// If an exception passes before `gather`, MPI is not finalised, which makes it stop the others.
  ~Ranks();

  [[nodiscard]] int own() const { return own_; }
  [[nodiscard]] int count() const { return count_; }
  /// Among those on this machine.
  [[nodiscard]] int local() const { return local_; }
  /// Every rank's bytes on rank 0, in order, and nothing on the others.
  std::vector<std::string> gather(const std::string &bytes);

private:
  int own_ = 0;
  int count_ = 1;
  int local_ = 0;
  bool has_started_ = false;
  bool has_gathered_ = false;
};

} // namespace gpgpu::cli
