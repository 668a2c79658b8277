#include "cli/program.hpp"

using namespace test;

TEST_CASE("the ranks of a machine take its GPUs in turn") {
  std::vector<gpgpu::DeviceInfo> devices(3);
  devices[2].software = true;
  CHECK(gpgpu::device_for_rank(1, devices) == "1");
  CHECK(gpgpu::device_for_rank(2, devices) == "0");
  CHECK(gpgpu::device_for_rank(2, {devices[2]}).empty());
}

#ifdef GPGPU_MPIRUN
TEST_CASE("ranks share a batch, and one summary names the failures", "[.mpi]") {
  const Scratch folder;
  fs::create_directory(folder / "in");
  for (int number = 0; number < 7; ++number) {
    gpgpu::save(folder / fmt::format("in/{}.npy", number), vector_of({float(number * number)}));
  }
  const auto on_ranks = [&](const std::string &arguments) {
    return folder.gpgpu(arguments, GPGPU_MPIRUN " 4");
  };
  const auto whole = on_ranks("run 'x - prev' in -o out");
  CHECK(whole.status == 0);
  CHECK_MENTIONS(whole.err, "rank 3 had 1 file(s)");
  CHECK(folder.gpgpu("run x out/0.npy out/3.npy out/6.npy").out ==
        "out/0.npy: 0\nout/3.npy: 5\nout/6.npy: 11\n");
  CHECK(on_ranks("run x in --reduce mean").out == "13\n");
  folder.write("own.sh", R"(exec "$1" run x in/1.npy in/$OMPI_COMM_WORLD_RANK.npy --reduce sum)");
  const std::string own = folder.gpgpu("", GPGPU_MPIRUN " 2 sh own.sh").out;
  CHECK((own == "1\n2\n" || own == "2\n1\n"));

  gpgpu::save(folder / "in/1.npy", vector_of({1, 1}));
  folder.write("in/3.npy", "");
  const auto partial = on_ranks("run x in --reduce sum");
  CHECK(partial.status == 1);
  CHECK(partial.out == "81\n");
  CHECK_MENTIONS(partial.err, "2 of 7 files failed, and the result leaves them out:\n  in/1.npy");
  CHECK_MENTIONS(partial.err, "\n  in/3.npy");
  CHECK_MENTIONS(on_ranks("run 'x - prev' in").out, "in/4.npy: 12\n");
}
#endif
