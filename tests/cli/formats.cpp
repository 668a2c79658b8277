#include "cli/program.hpp"

#include <bit>
#include <cmath>

using namespace test;
using gpgpu::load;
using gpgpu::save;
using namespace std::string_literals;

namespace {

/// Any bits that make a normal float.
Array any_floats(const Shape &shape, std::mt19937 &random) {
  Floats values(static_cast<std::size_t>(shape.size()));
  for (float &value : values) {
    while (!std::isnormal(value)) {
      value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    }
  }
  return gpu().array(shape, values);
}

Shape any_shape(Count channels, std::mt19937 &random) {
  const Shape plane{1 + random() % 9, 2 + random() % 9};
  return channels == 1 ? plane : Shape{plane[0], plane[1], channels};
}

std::string little_endian(std::initializer_list<int> numbers) {
  std::string bytes;
  for (const int number : numbers) {
    bytes += {static_cast<char>(number), static_cast<char>(number >> 8)};
  }
  return bytes;
}

} // namespace

TEST_CASE("any numbers come back from each numeric format") {
  const Scratch folder;
  const std::string name = GENERATE("a.npy", "a.csv", "a.tsv", "a.mtx", "a.pfm");
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    CAPTURE(name, round);
    const Array x = any_floats(any_shape(1, random), random);
    save(folder / name, x);
    CHECK(load(gpu(), folder / name).shape() == x.shape());
    CHECK(load(gpu(), folder / name).to_vector() == x.to_vector());
  }
}

TEST_CASE("any picture comes back from each format, and none does once it is cut short") {
  struct Format {
    std::string name;
    std::vector<Count> channels;
    int depth;
    double levels_lost;
  };
  const Scratch folder;
  std::mt19937 random(2);
  for (const Format &format : std::vector<Format>{{"a.png", {1, 2, 3, 4}, 8, 0},
                                                  {"a.png", {1, 2, 3, 4}, 16, 0},
                                                  {"a.tif", {1, 2, 3, 4}, 8, 0},
                                                  {"a.tif", {1, 2, 3, 4}, 16, 0},
                                                  {"a.tif", {1, 2, 3, 4}, 32, 0},
                                                  {"a.bmp", {3, 4}, 8, 0},
                                                  {"a.pnm", {1, 3}, 8, 0},
                                                  {"a.pnm", {1, 3}, 16, 0},
                                                  {"a.pfm", {1, 3}, 32, 0},
                                                  {"a.hdr", {3}, 32, 2},
                                                  {"a.jpg", {1}, 8, 2}}) {
    for (std::size_t round = 0; round < 8; ++round) {
      const Shape shape = any_shape(format.channels[round % format.channels.size()], random);
      CAPTURE(format.name, format.depth, shape);
      const Array x =
          as_picture(quantize(gpu().uniform(shape, random()), std::min(format.depth, 16)),
                     {.depth = format.depth});
      save(folder / format.name, x, {.quality = 100});
      CHECK(levels_off(load(gpu(), folder / format.name), Host::of(x)) < format.levels_lost + 1e-4);
      CHECK(load(gpu(), folder / format.name).picture()->depth == format.depth);
      const std::string file = folder.text_of(format.name);
      folder.write("short",
                   file.substr(0, file.size() - std::max<std::size_t>(file.size() / 4, 5)));
      CHECK_REFUSED("short: ", load(gpu(), folder / "short"));
    }
  }
}

TEST_CASE("formats that are only read, whatever their name") {
  const Scratch folder;
  const auto levels = [&](const std::string &file) {
    folder.write("a.jpg", file);
    return bytes_of(load(gpu(), folder / "a.jpg"));
  };
  CHECK(levels("P1\n# Bits\n3 1\n10 1") == Bytes{0, 255, 0});
  CHECK(levels("P2 2 1 1000 200 1000") == Bytes{51, 255});
  CHECK(levels("\0\0\3"s + std::string(9, 0) + little_endian({2, 1, 8}) + "AB") == Bytes{65, 66});
  CHECK(levels("GIF89a" + little_endian({1, 1, 128}) + "\0ABCxyz,"s + little_endian({0, 0, 1, 1}) +
               "\0\2\2\x44\1\0;"s) == Bytes{65, 66, 67});
}

TEST_CASE("the pages of a TIFF are frames") {
  const auto page = [](int pixel, int next) {
    std::string directory = little_endian({6});
    for (const auto &[tag, value] :
         {std::pair(256, 1), {257, 1}, {258, 8}, {262, 1}, {273, pixel}, {279, 1}}) {
      directory += little_endian({tag, 3, 1, 0, value, 0});
    }
    return directory + little_endian({next, 0});
  };
  const Scratch folder;
  folder.write("a.tif", "II" + little_endian({42, 10, 0}) + "\x33\xFF" + page(8, 88) + page(9, 0));
  CHECK(folder.gpgpu("run 'round(x * 5)' a.tif").out == "a-0001.tif: 1\na-0002.tif: 5\n");
  CHECK(bytes_of(load(gpu(), folder / "a.tif", {.page = 2})) == Bytes{255});
  CHECK_REFUSED("has 2 page(s)", load(gpu(), folder / "a.tif"));
  folder.write("b.tif", folder.text_of("a.tif").substr(0, 100));
  CHECK_REFUSED("b.tif: TIFF: ", load(gpu(), folder / "b.tif"));
}

TEST_CASE("other files are refused with what to do, and huge claims before any work") {
  const Scratch folder;
  const auto load_text = [&](const std::string &file) {
    folder.write("a", file);
    return load(gpu(), folder / "a");
  };
  CHECK_REFUSED("numpy.save", load_text("PK\3\4 arr_0.npy"));
  CHECK_REFUSED("as CSV", load_text("PK\3\4 xl/workbook.xml"));
  CHECK_REFUSED("writematrix", load_text("MATLAB 5.0 MAT-file\0"s));
  CHECK_REFUSED("100000 x 100000", load_text("P5 100000 100000 255 "));
  CHECK_REFUSED("too small for 15000 x 15000",
                load_text("\0\0\3"s + std::string(9, 0) + little_endian({15000, 15000, 8})));
  CHECK_REFUSED("at most 100000 bytes",
                gpgpu::glsl("a" + std::string(100000, ' '), {{"a", vector_of({1})}}));
}

TEST_CASE("a sparse matrix is saved as coordinates") {
  const Scratch folder;
  save(folder / "a.mtx", gpgpu::Sparse(gpu(), 3, 2, {{2, 0, 0.1F}}));
  CHECK(folder.text_of("a.mtx") ==
        "%%MatrixMarket matrix coordinate real general\n3 2 1\n3 1 0.1\n");
}
