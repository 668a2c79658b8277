#include "support/device.hpp"

#include <thread>

using namespace test;

TEST_CASE("element-wise steps fuse into one pass") {
  const Array a = Host::random({8, 8}).on(gpu());
  const Array b = Host::random({8, 8}).on(gpu());
  CHECK(passes_for(maximum(sqrt(abs((a * 2 + b) * a - 0.5F)), 0.25F) * b) == 1);
  const Array shared = a + b;
  CHECK(passes_for(shared * shared + shared) == 1);
  CHECK(passes_for(transpose(a) + b) == 1);
  CHECK(passes_for(a) == 0);
}

TEST_CASE("products and filters absorb the steps after them, reductions those before") {
  const Array a = Host::random({8, 8}).on(gpu());
  CHECK(passes_for(maximum(matmul(a, a) + 1, 0)) == 1);
  CHECK(passes_for(gaussian_blur(a, 1) * 2 + a) == 2);
  const Array flat = Host::random({4, 8}).on(gpu());
  CHECK(passes_for(sum(flat * flat + 1, 0)) == 1);
  CHECK(passes_for(matmul(a * 2, a)) == 2);
}

TEST_CASE("without fusion each step is a pass") {
  const gpgpu::Context unfused = open({.fuse = false});
  CHECK(passes_for(abs(unfused.array({2}, {1, 2}) * 2 + 1), unfused) == 3);
}

TEST_CASE("a pass is cut at the device's samplers") {
  Array total = vector_of({0, 0});
  for (int term = 1; term <= 40; ++term) {
    total += vector_of({static_cast<float>(term), 1});
  }
  CHECK(total.to_vector() == Floats{820, 40});
}

TEST_CASE("new values and sizes compile nothing") {
  const auto work = [](Count size, Count inner, float factor) {
    const Array a = Host::random({size, inner}).on(gpu());
    gaussian_blur(matmul(a, transpose(a)) * factor, 0.7F + factor / 100).eval();
  };
  work(8, 8, 2);
  const Count before = gpu().counters().compiles;
  // A Pi's products are unrolled, so there the inner length is a part of the program.
  work(11, gpu().info().profile == "pi3" ? 8 : 11, 3);
  CHECK(gpu().counters().compiles == before);
}

TEST_CASE("iteration keeps memory and programs level") {
  const int reads_every = GENERATE(0, 1, 7);
  const Count side = is_tiled() ? 16 : 256;
  const int steps = reads_every == 0 ? 5000 : 300;
  const gpgpu::Context fresh = open();
  Array u = fresh.array({side, side}, Floats(side * side));
  for (int step = 1; step <= steps; ++step) {
    u += 1;
    if (reads_every != 0 && step % reads_every == 0) {
      REQUIRE(max(u).item() == step);
    }
  }
  CHECK(u.to_vector() == Floats(side * side, steps));
  CHECK(fresh.counters().live_textures < 16);
  CHECK(fresh.counters().compiles < 16);
}

TEST_CASE("the program cache is bounded", "[large]") {
  const gpgpu::Context fresh = open();
  for (int variant = 0; variant < 260; ++variant) {
    static_cast<void>(fresh.kernel("return " + std::to_string(variant) + ";", {1}));
  }
  CHECK(fresh.counters().compiles == 260);
  CHECK(fresh.counters().live_programs == 256);
}

TEST_CASE("arrays outlive their Context, and contexts take turns", "[smoke]") {
  const Array kept = open().array({2}, {1, 2}) * 2;
  CHECK((vector_of({3}) + 1).item() == 4);
  CHECK(kept.to_vector() == Floats{2, 4});
}

TEST_CASE("another thread is refused") {
  const Array x = vector_of({1}) + 1;
  std::string message;
  std::thread([&] { message = error_of([&] { x.eval(); }); }).join();
  CHECK_MENTIONS(message, "the thread that opened it");
}
