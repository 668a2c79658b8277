#include "cli/run/ranks.hpp"

#ifdef GPGPU_MPI

#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <exception>

namespace gpgpu::cli {
namespace {

/// Starting MPI takes longer than most runs, so it is left alone unless a launcher asks for it.
bool was_launched() {
  const auto names = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "PMIX_RANK"};
  return std::any_of(names.begin(), names.end(), [](const char *name) {
    return std::getenv(name) != nullptr; // NOLINT(concurrency-mt-unsafe)
  });
}

/// MPI counts in ints.
constexpr std::size_t most_bytes = std::size_t{1} << 30U;

} // namespace

Ranks::Ranks(const std::optional<std::string> &call) : has_started_(call && was_launched()) {
  if (!has_started_) {
    return;
  }
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_);
  MPI_Comm_size(MPI_COMM_WORLD, &count_);
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, own_, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &local_);
  MPI_Comm_free(&machine);
  const auto hash = static_cast<long long>(std::hash<std::string>()(*call) >> 1U);
  std::array extremes{hash, -hash};
  MPI_Allreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_LONG_LONG, MPI_MAX, MPI_COMM_WORLD);
  if (extremes[0] != -extremes[1]) {
    own_ = 0;
    count_ = 1;
  }
}

Ranks::~Ranks() {
  if (has_started_ && (has_gathered_ || count_ == 1 || std::uncaught_exceptions() == 0)) {
    MPI_Finalize();
  }
}

std::vector<std::string> Ranks::gather(const std::string &bytes) {
  has_gathered_ = true;
  if (count_ == 1) {
    return {bytes};
  }
  std::vector<std::uint64_t> sizes(count_);
  const std::uint64_t size = bytes.size();
  MPI_Gather(&size, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
  const auto part = [](std::size_t whole, std::size_t at) {
    return static_cast<int>(std::min(whole - at, most_bytes));
  };
  if (own_ != 0) {
    for (std::size_t at = 0; at < bytes.size(); at += most_bytes) {
      MPI_Send(&bytes[at], part(size, at), MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
    return {};
  }
  std::vector<std::string> all{bytes};
  for (int rank = 1; rank < count_; ++rank) {
    std::string &theirs = all.emplace_back(sizes[rank], '\0');
    for (std::size_t at = 0; at < theirs.size(); at += most_bytes) {
      MPI_Recv(&theirs[at], part(theirs.size(), at), MPI_BYTE, rank, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
    }
  }
  return all;
}

} // namespace gpgpu::cli

#else

gpgpu::cli::Ranks::Ranks(const std::optional<std::string> & /*call*/) : has_started_(false) {}
gpgpu::cli::Ranks::~Ranks() = default;

std::vector<std::string> gpgpu::cli::Ranks::gather(const std::string &bytes) {
  has_gathered_ = !has_started_;
  return {bytes};
}

#endif
