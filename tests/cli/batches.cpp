#include "cli/program.hpp"

using namespace test;

namespace {

/// in/a.png, in/b.png and in/c.png, of one pixel each.
void make_photos(const Scratch &folder) {
  fs::create_directory(folder / "in");
  for (const auto &[name, level] :
       {std::pair("in/a.png", 51), {"in/b.png", 102}, {"in/c.png", 255}}) {
    gpgpu::save(folder / name, gpu().image({1, 1}, Bytes(1, level)));
  }
}

Count files_in(const fs::path &path) { return std::distance(fs::directory_iterator(path), {}); }

} // namespace

TEST_CASE("a bad file is reported, and the rest go on") {
  const Scratch folder;
  make_photos(folder);
  folder.write("in/b.png", "\x89PNG and then nothing");
  const auto outcome = folder.gpgpu("run 'invert(x)' in/*.png -o 'out/{name}.png'");
  CHECK(outcome.status == 1);
  CHECK_MENTIONS(outcome.err, "in/b.png: ");
  CHECK_MENTIONS(outcome.err, "1 of 3 files failed");
  CHECK(files_in(folder / "out") == 2);
  CHECK(bytes_of(gpgpu::load(gpu(), folder / "out/a.png")) == Bytes{204});
}

TEST_CASE("outputs that collide or replace an input are refused before any work") {
  const Scratch folder;
  make_photos(folder);
  fs::copy(folder / "in/a.png", folder / "a.png");
  CHECK_MENTIONS(folder.gpgpu("run x in a.png -o out").err, "would both be written to out/a.png");
  CHECK_MENTIONS(folder.gpgpu("run x in -o in").err, "--overwrite");
  CHECK_MENTIONS(folder.gpgpu("run x in -o one.png").err, "holds {name}");
  CHECK(!fs::exists(folder / "out"));
}

TEST_CASE("a batch resumes with the right prev, prints by name, and stacks") {
  const Scratch folder;
  make_photos(folder);
  fs::create_directory(folder / "out");
  folder.write("out/b.png", "kept");
  CHECK(folder.gpgpu("run 'x - prev' in -o out --skip-existing").status == 0);
  CHECK(folder.text_of("out/b.png") == "kept");
  CHECK(bytes_of(gpgpu::load(gpu(), folder / "out/c.png")) == Bytes{153});
  CHECK(folder.gpgpu("run 'round(sum(x) * 5)' in").out ==
        "in/a.png: 1\nin/b.png: 2\nin/c.png: 5\n");
  CHECK(folder.gpgpu("run 'round(x * 5)' in --reduce sum").out == "8\n");
  CHECK(folder.gpgpu("run x in --reduce mean -o mean.png").status == 0);
  CHECK(bytes_of(gpgpu::load(gpu(), folder / "mean.png")) == Bytes{136});
}

TEST_CASE("a write that runs out of room leaves nothing") {
  const Scratch folder;
  fs::create_directory(folder / "out");
  const auto outcome = folder.gpgpu("run 'uniform([200, 200])' -o out/a.npy",
                                    "MESA_SHADER_CACHE_DISABLE=true prlimit --fsize=20000");
  CHECK_MENTIONS(outcome.err, "out/a.npy: cannot be written");
  CHECK(files_in(folder / "out") == 0);
}

TEST_CASE("raw frames pass through, and a partial one is an error") {
  const Scratch folder;
  folder.write("video", "AABBDDE");
  const auto outcome = folder.gpgpu("run 'x + x - prev' --raw 2x1:gray - -o - <video");
  CHECK(outcome.out == "AACCFF");
  CHECK(outcome.status == 1);
  CHECK_MENTIONS(outcome.err, "writing frames of 2x1:gray");
  CHECK_MENTIONS(outcome.err, "frame 4 ends after 1 of the 2 bytes");
}

TEST_CASE("yuv420p has BT.601's colours, also at an odd size") {
  const Scratch folder;
  const std::string red = std::string(9, 'Q') + std::string(4, 'Z') + std::string(4, '\xF0');
  folder.write("video", red);
  CHECK(folder.gpgpu("run 'round(x[2, 2] * 50)' --raw 3x3:yuv420p video").out ==
        "000001: 50 0 0\n");
  CHECK(folder.gpgpu("run x --raw 3x3:yuv420p video -o -").out == red);
}

TEST_CASE("a .cube file recolours a picture") {
  const Scratch folder;
  folder.write(
      "a.cube",
      "TITLE \"Half\"\r\n# A curve\r\nLUT_1D_SIZE 2\r\nDOMAIN_MAX 2 2 2\r\n0 0 0\r\n1 2 4\r\n");
  CHECK(folder.gpgpu("run 'lut([[1]], \"a.cube\")'").out == "0.5 1 2\n");
  folder.write("b.cube", "LUT_3D_SIZE 2\n0 0 0\n");
  CHECK_MENTIONS(folder.gpgpu("run 'lut([[1]], \"b.cube\")'").err,
                 "b.cube: line 3: expected a number");
}

TEST_CASE("the date taken is carried") {
  const Scratch folder;
  const std::string date = "2024:06:30 18:05:59+02:00";
  gpgpu::save(folder / "a.jpg", as_picture(noise({8, 8}), {.date_taken = date}));
  CHECK(folder.gpgpu("run 'sharpen(x)' a.jpg -o b.png").status == 0);
  CHECK(gpgpu::load(gpu(), folder / "b.png").picture()->date_taken == date);
}

TEST_CASE("a watermark keeps the photo's date, and a mean leaves out invisible colours") {
  const Scratch folder;
  const std::string date = "2024:06:30 18:05:59";
  gpgpu::save(folder / "a.png",
              as_picture(gpu().image({1, 1, 4}, Bytes{255, 0, 0, 255}), {.date_taken = date}));
  gpgpu::save(folder / "b.png", gpu().image({1, 1, 4}, Bytes{0, 255, 0, 0}));
  CHECK(folder.gpgpu("run 'composite(top, x)' top=b.png a.png -o c.png").status == 0);
  CHECK(gpgpu::load(gpu(), folder / "c.png").picture()->date_taken == date);
  CHECK(folder.gpgpu("run x b.png a.png --reduce mean").out == "1 0 0 0.5\n");
}
