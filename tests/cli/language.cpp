#include "cli/commands.hpp"
#include "cli/language/formula.hpp"
#include "cli/language/operation.hpp"
#include "support/device.hpp"

using namespace test;

namespace {

std::string value_of(const std::string &source) {
  const Array m = gpu().array({2, 3}, {1, 2, 3, 4, 5, 6});
  return gpgpu::cli::as_lines(
      gpgpu::cli::Formula(source).evaluate(gpu(), {{"m", m}, {"ones", gpu().full({3}, 1)}}));
}

} // namespace

TEST_CASE("operators bind as in Python") {
  CHECK(value_of("1 + 2 * 3 - 8 / 4 / 2") == "6\n");
  CHECK(value_of("-2 ** 2 + 2 ** -1 + 2 ** 3 ** 2") == "508.5\n");
  CHECK(value_of("m @ ones + 1 > 10") == "0 1\n");
  CHECK(value_of("(1 + 2) * -m[0] % 4") == "1 2 3\n");
}

TEST_CASE("a pipe takes everything to its left, and the expression goes on") {
  CHECK(value_of("m + 1 | sum > 26") == "1\n");
  CHECK(value_of("m | sum(axis=1) * 2 | max") == "30\n");
  CHECK(value_of("abs(m | min(axis=0) - 2)") == "1 0 1\n");
}

TEST_CASE("lists, slices, names and choices") {
  CHECK(value_of("m[::-1, 1:]") == "5 6\n2 3\n");
  CHECK(value_of("reshape(m, (3, -1))[-1]") == "5 6\n");
  CHECK(value_of("clip(high=4, x=m, low=2)") == "2 2 3\n4 4 4\n");
  CHECK(value_of("subtract(b=1, a=5)") == "4\n");
  CHECK(value_of("resize(m, width=1, filter=area)") == value_of("resize(m, 1, filter='area')"));
  CHECK(value_of("[0.1, 1e-7, nan, -inf]") == "0.1 1e-07 nan -inf\n");
  CHECK(value_of("complex(1, [-2, 3])") == "1-2j 1+3j\n");
}

TEST_CASE("a mistake is shown with a caret and the nearest name") {
  CHECK_REFUSED("there is no operation 'sqtr'; did you mean 'sqrt'?\n  1 + sqtr(m)\n      ^^^^",
                value_of("1 + sqtr(m)"));
  CHECK_REFUSED("nothing is named 'onse'; did you mean 'ones'?", value_of("m + onse"));
  CHECK_REFUSED("did you mean 'width'?", value_of("resize(m, widht=2)"));
  CHECK_REFUSED("use maximum(x, 0)", value_of("max(m, 0)"));
  CHECK_REFUSED("needs 'sigma'", value_of("gaussian_blur(m)"));
  CHECK_REFUSED("expected one of edge, zero, reflect, wrap",
                value_of("gaussian_blur(m, 1, border=mirror)"));
  CHECK_REFUSED("expected a value\n  m +\n     ^", value_of("m +"));
  CHECK_REFUSED("expected ',' or ')'", value_of("sum(m"));
  CHECK_REFUSED("the same length", value_of("[[1, 2], [3]]"));
  CHECK_REFUSED("do not chain", value_of("0 < m < 3"));
  CHECK_REFUSED("(2, 3) and (2,)\n  m * [1, 2]\n    ^", value_of("m * [1, 2]"));
  CHECK_REFUSED("nests more than", value_of(std::string(100000, '(')));
}

TEST_CASE("the examples that need a file give their answers") {
  std::filesystem::current_path(GPGPU_SOURCE_DIR);
  const gpgpu::cli::Operation &operation =
      gpgpu::cli::operation_named(GENERATE("kernel", "shader"), "");
  CHECK(value_of(operation.example) == std::string(operation.answer) + "\n");
}
