#include "support/device.hpp"

#include <future>

#include <sys/wait.h>
#include <unistd.h>

using namespace test;
using namespace std::chrono_literals;

TEST_CASE("a job in the smallest slices gives the same bits, whatever runs between them") {
  const Array a = Host::random({150, 70}).on(gpu());
  const auto work = GENERATE(
      as<std::function<Array(const Array &)>>(),
      [](const Array &x) { return matmul(x, transpose(x)) + 1; },
      [](const Array &x) {
        return fft2(slice(x, {gpgpu::Slice{.stop = 32}, gpgpu::Slice{.stop = 16}}));
      },
      [](const Array &x) {
        return kernel("float s = 0.0; LOOP(n, 2) s += x(i + n, j); return s;", x.shape(),
                      {{"x", x}}, {.radius = 1});
      });
  gpgpu::Job job(work(a));
  std::vector<double> progress{job.progress()};
  const Count draws = gpu().counters().draws;
  while (!job.run_for(0ms)) {
    progress.push_back(job.progress());
    if (progress.size() % 4 == 0) {
      REQUIRE((vector_of({1, 2}) + 1).to_vector() == Floats{2, 3});
    }
  }
  CHECK(gpu().counters().draws - draws > 4);
  CHECK(progress.front() == 0);
  CHECK(progress.back() > 0.5);
  CHECK(progress.back() < 1);
  CHECK(std::is_sorted(progress.begin(), progress.end()));
  CHECK(job.progress() == 1);
  CHECK(passes_for(job.result()) == 0);
  CHECK(same_bits(job.result().to_vector(), work(a).to_vector()));
}

TEST_CASE("a job may be cancelled, or overtaken by a read") {
  const gpgpu::Context context = open();
  const Array x = context.full({200, 200}, 2) + context.arange(200);
  const auto started = [&](const Array &y) {
    gpgpu::Job job(y);
    while (job.progress() == 0) {
      job.run_for(0ms);
    }
    REQUIRE(!job.is_done());
    return job;
  };
  x.eval();
  context.trim();
  const Count textures = context.counters().live_textures;
  gpgpu::Job cancelled = started(x * 2);
  cancelled.cancel();
  context.trim();
  CHECK(context.counters().live_textures == textures);
  CHECK_REFUSED("cancelled", cancelled.run_for(1ms));

  gpgpu::Job overtaken = started(x * 3);
  CHECK(overtaken.result().to_vector().back() == 603);
  CHECK(overtaken.run_for(0ms));
}

TEST_CASE("a long chain waits for its job") {
  const Array x = vector_of({1, 2});
  const Count passes = gpu().counters().passes;
  gpgpu::Job job(gpu(), [&] {
    Array y = x;
    for (int step = 0; step < 120; ++step) {
      y = gpu().generate({2}, [&](auto i) { return y(1 - i) + 1; });
    }
    return y;
  });
  CHECK(gpu().counters().passes == passes);
  while (!job.run_for(1ms)) {
  }
  CHECK(job.result().to_vector() == Floats{121, 122});
  CHECK_REFUSED("before anything was assigned", gpgpu::Job(Array()));
}

TEST_CASE("a read-back gives what a read gives", "[any]") {
  const Array picture = noise({70, 301, 3});
  const gpgpu::Readback levels(picture);
  const Host numbers = Host::random({5000});
  const gpgpu::Readback floats(numbers.on(gpu()));
  gpu().finish();
  REQUIRE(levels.is_ready());
  Bytes bytes(picture.size());
  levels.read(bytes);
  CHECK(bytes == bytes_of(picture));
  Floats values(5000);
  floats.read(values);
  CHECK(std::equal(values.begin(), values.end(), numbers.values.begin()));
  CHECK_REFUSED("quantize", floats.read(bytes));
}

TEST_CASE("contexts work side by side, each on its own thread", "[threads]") {
  const auto count_to = [](float start) {
    const gpgpu::Context own = open();
    Array x = own.array({3}, {start, 0, 0});
    for (int step = 0; step < 200; ++step) {
      x = (x + 1).eval();
    }
    return x.to_vector()[0];
  };
  auto first = std::async(std::launch::async, count_to, 1);
  auto second = std::async(std::launch::async, count_to, 2);
  CHECK(count_to(3) == 203);
  CHECK(first.get() == 201);
  CHECK(second.get() == 202);
}

TEST_CASE("another thread gets an error, and may only let go of an array", "[threads]") {
  const gpgpu::Context context = open();
  std::optional<Array> x = context.array({2}, {1, 2});
  const auto elsewhere = [](auto work) {
    return std::async(std::launch::async, [&] { return error_of(work); }).get();
  };
  CHECK_MENTIONS(elsewhere([&] { return x->to_vector(); }), "belong to the thread");
  CHECK_MENTIONS(elsewhere([&] { return *x + 1; }), "belong to the thread");
  CHECK_MENTIONS(elsewhere([&] { return context.array({1}, {1}); }), "belong to the thread");
  elsewhere([&] { x.reset(); });
  context.trim();
  CHECK(context.counters().live_textures == 0);
}

TEST_CASE("after a fork, old and new contexts are errors and not hangs", "[threads]") {
  std::optional<Array> x = open().array({2}, {1, 2}) + 1;
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    const std::string errors =
        error_of([&] { return x->to_vector(); }) + error_of([] { return open(); });
    x.reset();
    _exit(errors.find("fork") != errors.rfind("survive a fork") &&
                  errors.find("nothing") == std::string::npos
              ? 0
              : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(x->to_vector() == Floats{2, 3});
}
