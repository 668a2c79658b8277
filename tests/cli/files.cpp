#include "cli/program.hpp"

#include <cmath>

using namespace test;
using gpgpu::load;
using gpgpu::save;
using namespace std::string_literals;

namespace {

template <class Number>
std::string npy(const std::string &type, const std::string &shape,
                const std::vector<Number> &values, const std::string &fortran = "False") {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", }\n";
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char *>(values.data()), values.size() * sizeof(Number));
}

/// A JPEG with an EXIF segment that holds only an orientation.
std::string oriented(std::string jpeg, char orientation) {
  return jpeg.insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0"s +
                            orientation + std::string(7, '\0'));
}

} // namespace

TEST_CASE("a PNG keeps every level, channel and depth") {
  const Scratch folder;
  const Count channels = GENERATE(1, 2, 3, 4);
  const Shape shape = channels == 1 ? Shape{3, 5} : Shape{3, 5, channels};
  const Bytes levels = random_bytes(shape.size());
  save(folder / "a.PNG", gpu().image(shape, levels));
  CHECK(load(gpu(), folder / "a.PNG").shape() == shape);
  CHECK(bytes_of(load(gpu(), folder / "a.PNG")) == levels);

  std::vector<std::uint16_t> deep{1, 257, 65534};
  deep.resize(levels.size(), 300);
  save(folder / "deep.png", gpu().image(shape, deep));
  save(folder / "copy.png", load(gpu(), folder / "deep.png") * 1);
  std::vector<std::uint16_t> back(deep.size());
  load(gpu(), folder / "copy.png").read(std::span(back));
  CHECK(back == deep);
}

TEST_CASE("a photo comes out upright") {
  const Scratch folder;
  save(folder / "stored.jpg",
       gpu().generate({16, 32}, [](auto y, auto x) { return x >= 16 || y >= 8; }));
  // Where each orientation puts the black quarter that is stored at the top left.
  const std::vector<std::pair<Count, Count>> corners{{0, 0}, {0, -1}, {-1, -1}, {-1, 0},
                                                     {0, 0}, {0, -1}, {-1, -1}, {-1, 0}};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    folder.write("photo.jpg", oriented(folder.text_of("stored.jpg"), orientation));
    const Array photo = load(gpu(), folder / "photo.jpg");
    CHECK(photo.shape() == (orientation < 5 ? Shape{16, 32} : Shape{32, 16}));
    CHECK(slice(photo, {corners[orientation - 1].first, corners[orientation - 1].second}).item() <
          0.05);
  }
}

TEST_CASE("a colour profile is carried, and alpha is flattened on white for a JPEG") {
  const Scratch folder;
  Bytes profile = random_bytes(200);
  std::copy_n("RGB ", 4, &profile[16]);
  const Array clear = gpu().image({1, 1, 4}, Bytes{0, 0, 0, 0});
  save(folder / "a.png", as_picture(clear, {.colour_profile = std::make_shared<Bytes>(profile)}));
  save(folder / "b.jpeg", load(gpu(), folder / "a.png") * 1);
  const Array back = load(gpu(), folder / "b.jpeg");
  CHECK(bytes_of(back) == Bytes{255, 255, 255});
  CHECK(*back.picture()->colour_profile == profile);
}

TEST_CASE("a .npy keeps every value, and complex ones stay complex") {
  const Scratch folder;
  const Floats values{-3, 1e30F, test::nan, inf, 0.1F, 7};
  save(folder / "a.npy", gpu().array({2, 3}, values));
  CHECK(folder.text_of("a.npy").size() == 128 + 24);
  CHECK(same_bits(load(gpu(), folder / "a.npy").to_vector(), values));
  save(folder / "z.npy", complex(vector_of({1, 2}), 3));
  CHECK(load(gpu(), folder / "z.npy").to_vector() == Floats{1, 3, 2, 3});
}

TEST_CASE("a .npy of another type, byte order or axis order loads as its numbers") {
  const Scratch folder;
  const auto loaded = [&](const std::string &file, bool round = false) {
    folder.write("a.npy", file);
    return load(gpu(), folder / "a.npy", {.round = round}).to_vector();
  };
  CHECK(loaded(npy<double>("<f8", "(2, 3)", {1, 4, 2, 5, 3, 6}, "True")) ==
        Floats{1, 2, 3, 4, 5, 6});
  CHECK(loaded(npy<std::uint8_t>(">i2", "()", {255, 254})) == Floats{-2});
  CHECK(loaded(npy<std::uint16_t>("<f2", "(2,)", {0xC100, 0x7C00})) == Floats{-2.5F, inf});
  CHECK(loaded(npy<std::int64_t>("<i8", "(3,)", {0, -(1LL << 40), 16777216})) ==
        Floats{0, -0x1p40F, 16777216});
  CHECK(loaded(npy<std::int64_t>("<i8", "(1,)", {16777217}), true) == Floats{16777216});
  CHECK_REFUSED("16777217", loaded(npy<std::int64_t>("<i8", "(1,)", {16777217})));
  CHECK_REFUSED("1e+300", loaded(npy<double>("<f8", "(1,)", {1e300})));
  CHECK_REFUSED("cut short", loaded(npy<float>("<f4", "(1000000000,)", {1})));
  CHECK_REFUSED("got text", loaded(npy<float>("<U1", "(1,)", {1})));
}

TEST_CASE("an 8-bit .npy saved as a picture gives that picture") {
  const Scratch folder;
  folder.write("a.npy", npy<std::uint8_t>("|u1", "(1, 2)", {100, 200}));
  const Array levels = load(gpu(), folder / "a.npy");
  CHECK(levels.to_vector() == Floats{100, 200});
  save(folder / "a.png", resize(levels, {.width = 1, .filter = gpgpu::Filter::area}));
  CHECK(bytes_of(load(gpu(), folder / "a.png")) == Bytes{150});
  CHECK_REFUSED("white may be 1 or 255", save(folder / "a.png", levels / 255));
  CHECK_REFUSED("white may be", save(folder / "a.png", matmul(transpose(levels), levels)));
  CHECK_REFUSED("white may be", save(folder / "a.png", reshape(max(levels, 0), {1, 2})));
  CHECK_REFUSED("white may be",
                save(folder / "a.png", gpgpu::kernel("return a(i, j);", {1, 2}, {{"a", levels}})));
}

TEST_CASE("a damaged file is refused by name") {
  const Scratch folder;
  const std::string name = GENERATE("cut.png", "cut.jpg");
  save(folder / name, gpu().image({64, 64, 3}, random_bytes(12288)));
  folder.write(name, folder.text_of(name).substr(0, 2000));
  CHECK_REFUSED(name + ": ", load(gpu(), folder / name));
  CHECK_REFUSED("absent.png: cannot be read", load(gpu(), folder / "absent.png"));
}

TEST_CASE("a failed save leaves the old file, and nothing else") {
  const Scratch folder;
  folder.write("a.png", "old");
  fs::create_directory(folder / "b.npy");
  CHECK_REFUSED("got shape (3,)", save(folder / "a.png", vector_of({1, 2, 3})));
  CHECK_REFUSED("b.npy: cannot be written", save(folder / "b.npy", vector_of({1})));
  CHECK(folder.text_of("a.png") == "old");
  CHECK(std::distance(fs::directory_iterator(folder / "."), {}) == 2);
}

TEST_CASE("a Matrix Market file of coordinates stays sparse") {
  const Scratch folder;
  folder.write("a.mtx", "%%MatrixMarket matrix coordinate real symmetric\n% A comment\n"
                        "2 2 3\n1 1 4\n2 1 1\n2 2 3\n");
  CHECK(gpgpu::load_sparse(gpu(), folder / "a.mtx").to_dense().to_vector() == Floats{4, 1, 1, 3});
  CHECK(folder.gpgpu("run 'round(cg(x, x @ [1, 2]))' a.mtx").out == "1 2\n");
  folder.write("big.mtx", "%%MatrixMarket matrix coordinate real general\n99999 99999 1\n1 3 4\n");
  CHECK_MENTIONS(folder.gpgpu("run 'x + 1' big.mtx").err, "as a dense one");
  CHECK(folder.gpgpu("run 'dot(-transpose(x) * 2, full(99999, 1))[2]' big.mtx").out == "-8\n");
  folder.write("b.mtx", "%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 4\n");
  CHECK_REFUSED("b.mtx: line 3: expected a row", gpgpu::load(gpu(), folder / "b.mtx"));
}
