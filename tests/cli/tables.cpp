#include "cli/program.hpp"
#include "io/formats.hpp"

#include <cmath>

using namespace test;

namespace {

gpgpu::io::Numbers table(std::string_view text, const gpgpu::LoadOptions &options = {}) {
  return gpgpu::io::decode_table(Bytes(text.begin(), text.end()), options);
}

Floats loaded(const std::string &text) {
  const Scratch folder;
  folder.write("a", text);
  return gpgpu::load(gpu(), folder / "a").to_vector();
}

} // namespace

TEST_CASE("a table reads the same however it was saved") {
  const char *text =
      GENERATE("1.5,-2\n3000,0.25\n", "1.5\t-2\r3e3\t.25", "  1.5  -2 # A note\n\n3.0D+03\t0.25\n",
               "\xEF\xBB\xBF"
               "a;b\r\n1,5;-2\r\n3.000;0,25\r\n",
               "Results 2024,,\n,,\nx,\"y, in m\",\n1.5, -2,\n,,\n\"3,000\",+0.25,\n",
               "sep=;\n1,5;\u22122\n3 000;0,25\n", "# x y\n1,5 -2\n% Half way\n3000 0,25\n",
               "\"a\nb\",c\n\"1,5\",-2\n3000,\"0,25\"\n");
  CAPTURE(text);
  CHECK(table(text).shape == Shape{2, 2});
  CHECK(table(text).values == Floats{1.5, -2, 3000, 0.25});
}

TEST_CASE("empty cells are NaN, and columns are picked by name or number") {
  CHECK(same_bits(table("1,,3\nNA,5,\n").values, {1, NAN, 3, NAN, 5, NAN}));
  CHECK(same_bits(table("a\n1\n#N/A\n\"\"\n").values, {1, NAN, NAN}));
  CHECK(table("name,mass,year\nBo,3,2007\nAl,4,2009\n", {.columns = {"year", "2"}}).values ==
        Floats{2007, 3, 2009, 4});
  CHECK(table(",0,1\n0,5,6\n1,7,8\n", {.columns = {"2", "3"}}).values == Floats{5, 6, 7, 8});
  CHECK(table("mass\n1,5\n2,5\n", {.decimal = ','}).values == Floats{1.5, 2.5});
}

TEST_CASE("a faulty or ambiguous table is refused with its line") {
  CHECK_REFUSED("line 2, column 1 'name': expected a number, got 'Bo'", table("name,mass\nBo,3\n"));
  CHECK_REFUSED("line 3: expected 3 cells as on line 1, got 2", table("1,2,3\n\n4,5\n"));
  CHECK_REFUSED("line 1 has both numbers and text", table("1,2x\n3,4\n5,6\n"));
  CHECK_REFUSED("'1.234' may have decimals or thousands", table("1.234;5\n"));
  CHECK_REFUSED("may be two numbers or one", table("mass\n1,5\n2,5\n"));
  CHECK_REFUSED("line 1 names 2 columns, and line 2 has 4", table("a,b\n1,5,2,5\n"));
  CHECK_REFUSED("with the decimal mark ','", table("1,5;2.5\n"));
  CHECK_REFUSED("float32 cannot hold '16777217'", table("16777217\n"));
  CHECK_REFUSED("got '?[2J'", table("1,2\n3,\x1B[2J\n"));
}

TEST_CASE("each kind of Matrix Market file") {
  const std::string banner = "%%MatrixMarket matrix ";
  CHECK(loaded(banner + "array real skew-symmetric\n2 2\n3\n") == Floats{0, -3, 3, 0});
  CHECK(loaded(banner + "coordinate PATTERN general\r\n1 2 2\r\n1 2\r\n1 2\r\n") == Floats{0, 2});
  CHECK(loaded(banner + "coordinate complex hermitian\n2 2 1\n2 1 1 2\n") ==
        Floats{0, 0, 1, -2, 1, 2, 0, 0});
  CHECK_REFUSED("line 3: expected the end of the line",
                loaded(banner + "coordinate pattern general\n2 2 2\n1 1 2\n2\n"));
  CHECK_REFUSED("too few for a size",
                loaded(banner + "coordinate real general\n16000000 16000000 0\n"));
}

TEST_CASE("no row is taken for a comment or a title, and no label for a number") {
  CHECK(table("name\tv\nSample 1\t10\nSample 2\t20\n", {.columns = {"2"}}).values ==
        Floats{10, 20});
  CHECK(table("c,v\n#ff0000,1\n#3,9\nred,2\n", {.columns = {"v"}}).values == Floats{1, 2});
  CHECK(table("t,v,w\ns,m,kg\n1,2,3\n", {.columns = {"v"}}).values == Floats{2});
  CHECK_REFUSED("got '#WERT!'", table("1;2\n#WERT!;5\n3;4\n"));
  CHECK_REFUSED("got '<0.1'", table("c\n<0.1\n0.5\n"));
  CHECK_REFUSED("may be a header", table("country,2019,2020\nA,1,2\n", {.columns = {"2"}}));
}
