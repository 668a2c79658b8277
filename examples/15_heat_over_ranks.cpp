// Each rank heats its own strip of a plate, and swaps a halo of rows with its neighbours.
#include "support/lesson.hpp"

#include <mpi.h>

using namespace gpgpu;
constexpr int side = 240;
constexpr int halo = 4; // A halo of n rows lasts n steps, so one message serves for n.
constexpr int rounds = 25;

Array rows(const Array &x, int first, int end) { return slice(x, {Slice{first, end}}); }

Array stepped(const Context &gpu, Array u) {
  const Array weights = gpu.array({3, 3}, {0, 0.2F, 0, 0.2F, 0.2F, 0.2F, 0, 0.2F, 0});
  for (int step = 0; step < halo; ++step) {
    u = convolve(u, weights, Border::wrap);
  }
  return u;
}

// Sends some rows to one rank, and gives those that another has sent.
Array exchanged(const Context &gpu, const Array &sent, int to, int from) {
  std::vector<float> values = sent.to_vector();
  MPI_Sendrecv_replace(values.data(), halo * side, MPI_FLOAT, to, 0, from, 0, MPI_COMM_WORLD,
                       MPI_STATUS_IGNORE);
  return gpu.array({halo, side}, values);
}

// The ranks of one machine take its GPUs in turn.
Context open_own_gpu() {
  MPI_Comm machine{};
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int local = 0;
  MPI_Comm_rank(machine, &local);
  return Context({.device = device_for_rank(local, devices())});
}

void teach(Lesson &lesson) {
  int rank = 0;
  int ranks = 1;
  MPI_Init(nullptr, nullptr);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int first = side * rank / ranks;
  const int end = side * (rank + 1) / ranks;
  const int above = (rank + ranks - 1) % ranks;
  const int below = (rank + 1) % ranks;

  const Context gpu = open_own_gpu();
  Array plate = (gpu.uniform({side, side}) > 0.998F) * 100;
  Array strip = rows(plate, first, end);
  for (int round = 0; round < rounds; ++round) {
    const Array top = exchanged(gpu, rows(strip, -halo, side), below, above);
    const Array bottom = exchanged(gpu, rows(strip, 0, halo), above, below);
    strip = rows(stepped(gpu, concatenate({top, strip, bottom})), halo, -halo).eval();
    plate = stepped(gpu, plate); // The whole of it, only to compare with.
  }
  lesson.check_near(fmt::format("rows {} to {} of {} ranks against one", first, end, ranks),
                    strip.to_vector(), rows(plate, first, end).to_vector(), 0);
  MPI_Finalize();
}
