#include "cli/language/formula.hpp"
#include "io/formats.hpp"

#include <cstdlib>

#ifndef GPGPU_PARSER
#define GPGPU_PARSER ""
#endif

namespace {

using namespace gpgpu;

void expect(bool holds) {
  if (!holds) {
    std::abort();
  }
}

void expect_whole(const io::Numbers &numbers) {
  expect(std::ssize(numbers.values) == numbers.shape.size() * (numbers.is_complex ? 2 : 1));
}

void parse(std::string_view parser, io::ByteView file) {
  if (parser == "npy") {
    expect_whole(io::decode_npy(file, {}));
  } else if (parser == "table") {
    expect_whole(
        io::decode_table(file, {.columns = file.size() % 4 == 0 ? std::vector<std::string>{"b", "1"}
                                                                : std::vector<std::string>()}));
  } else if (parser == "matrix_market") {
    const io::Entries matrix = io::decode_matrix_market(file, {});
    for (const Sparse::Entry &entry : matrix.entries) {
      expect(entry.row >= 0 && entry.row < matrix.rows && entry.column >= 0 &&
             entry.column < matrix.columns);
    }
  } else if (parser == "cube") {
    const io::Cube cube = io::decode_cube(file);
    expect(std::ssize(cube.values) == cube.shape.size());
  } else if (parser == "netpbm") {
    const io::Picture picture = io::decode_netpbm(file);
    expect(picture.samples.size() == picture.bytes());
  } else {
    const cli::Formula formula(io::as_text(file));
  }
}

} // namespace

/// Any input gives a whole result or an `Error`.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  try {
    parse(GPGPU_PARSER, {data, size});
  } catch (const Error &) {
    return 0;
  }
  return 0;
}
