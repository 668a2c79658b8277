#include "cli/program.hpp"

using namespace test;

TEST_CASE("run prints numbers, or writes the format that -o names") {
  const Scratch folder;
  gpgpu::save(folder / "A.npy", gpu().array({2, 2}, {1, 2, 3, 4}));
  CHECK(folder.gpgpu("run 'a @ x + 1' a=A.npy A.npy").out == "8 11\n16 23\n");
  CHECK(folder.gpgpu("run -x A.npy --profile gles2 --max-texture 16").out == "-1 -2\n-3 -4\n");
  CHECK(folder.gpgpu("run '[1, 2]'").out == "1 2\n");
  const auto saved = folder.gpgpu("run 'sqrt(x - 2)' A.npy -o out.png");
  CHECK(saved.status == 0);
  CHECK_MENTIONS(saved.err, "1 NaN value(s) saved as 0");
  CHECK(bytes_of(gpgpu::load(gpu(), folder / "out.png")) == Bytes{0, 0, 255, 255});
}

TEST_CASE("a wrong call ends with 2, and failed work with 1") {
  const Scratch folder;
  gpgpu::save(folder / "A.npy", vector_of({1, 2}));
  for (const char *wrong :
       {"", "run", "run 'x +' A.npy", "run y A.npy", "run 1 A.npy", "run x A.npy -o a.xyz",
        "run 1 --profile gl5", "run 1 --max-texture 2", "ops nothing_of_the_kind"}) {
    CAPTURE(wrong);
    CHECK(folder.gpgpu(wrong).status == 2);
  }
  for (const char *failing :
       {"run x absent.npy", "run 'x + [1, 2, 3]' A.npy", "run 1 --device abacus"}) {
    CAPTURE(failing);
    const auto outcome = folder.gpgpu(failing);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
  }
}

TEST_CASE("an input is replaced only on request") {
  const Scratch folder;
  gpgpu::save(folder / "A.npy", vector_of({1}));
  CHECK_MENTIONS(folder.gpgpu("run 'x + 1' A.npy -o ./A.npy").err, "--overwrite");
  CHECK(folder.gpgpu("run 'x + 1' A.npy -o A.npy --overwrite").status == 0);
  CHECK(folder.gpgpu("run x A.npy").out == "2\n");
}

TEST_CASE("info and ops describe what is there") {
  const Scratch folder;
  CHECK_MENTIONS(folder.gpgpu("info", "GPGPU_PROFILE=gles2").out, "GLSL ES 1.00");
  CHECK_MENTIONS(folder.gpgpu("info --max-texture 64").out, "64 x 64");
  CHECK_MENTIONS(folder.gpgpu("ops").out, "gaussian_blur(x, sigma, border=edge)");
  CHECK_MENTIONS(folder.gpgpu("ops sum").out, "gpgpu run 'sum(");
}

TEST_CASE("info measures the arithmetic, and check tells what is refused and why") {
  const Scratch folder;
  CHECK_MENTIONS(folder.gpgpu("info --json --profile mali400").out, "\"precision_bits\": 11,");
  CHECK_MENTIONS(folder.gpgpu("info").out, "24 significant bits as measured");
  const std::string table = folder.gpgpu("check --profile gma950").out;
  CHECK_MENTIONS(table, "matmul             refused (1)");
  CHECK_MENTIONS(table, "(1) this needs float32");
  CHECK(folder.gpgpu("check").out.find("refused") == std::string::npos);
}

TEST_CASE("work that a profile cannot do is refused, or moves with one line") {
  const Scratch folder;
  const std::string job = "run 'sum([2049, 70000] * 1)' --profile mali400";
  CHECK(folder.gpgpu(job).status == 1);
  const auto moved = folder.gpgpu(job + " --fallback");
  CHECK(moved.out == "72049\n");
  CHECK_MENTIONS(moved.err, "moves to the software renderer\n");
  CHECK(std::count(moved.err.begin(), moved.err.end(), '\n') == 1);
}

TEST_CASE("without any driver, the message says what to install") {
  const auto outcome = Scratch().gpgpu("run 1", "__EGL_VENDOR_LIBRARY_FILENAMES=/none");
  CHECK(outcome.status == 1);
  CHECK_MENTIONS(outcome.err, "apt install libegl-mesa0");
}
