#include "support/device.hpp"

#include <cmath>
#include <numeric>

using namespace test;
using gpgpu::Slice;

namespace {

Host reduced(const Host &x, int axis, double (*combine)(double, double)) {
  std::vector<Count> lengths(x.shape.begin(), x.shape.end());
  lengths.erase(lengths.begin() + axis);
  return Host::made(Shape(lengths), [&](Indices at) {
    std::rotate(at.begin() + axis, at.end() - 1, at.end());
    double result = x.at(at);
    while (++at.at(axis) < x.shape[axis]) {
      result = combine(result, x.at(at));
    }
    return result;
  });
}

double plus(double a, double b) { return a + b; }

Host product(const Host &a, const Host &b) {
  return Host::made({a.shape[0], b.shape[1]}, [&](Indices at) {
    double total = 0;
    for (Count n = 0; n < a.shape[1]; ++n) {
      total += a.values[at[0] * a.shape[1] + n] * b.values[n * b.shape[1] + at[1]];
    }
    return total;
  });
}

Array counting(const Shape &shape) {
  Floats values(shape.size());
  std::iota(values.begin(), values.end(), 0.0F);
  return gpu().array(shape, values);
}

} // namespace

TEST_CASE("reductions along each axis and over everything") {
  const Shape shape = GENERATE(Shape{1}, Shape{5}, Shape{257}, Shape{5001}, Shape{1, 1},
                               Shape{3, 5}, Shape{63, 257}, Shape{257, 1}, Shape{257, 3},
                               Shape{5, 63, 3}, Shape{17, 1, 2}, Shape{3, 5, 63}, Shape{5, 3, 1});
  const Host x = Host::random(shape, 1, 2);
  const Array a = x.on(gpu());
  for (int axis = 0; axis < shape.axes(); ++axis) {
    CAPTURE(shape, axis);
    CHECK(error(sum(a, axis), reduced(x, axis, plus)) < 3e-7);
    CHECK(error(min(a, axis - shape.axes()), reduced(x, axis, std::fmin)) == 0);
  }
  const Host flat{{shape.size()}, x.values};
  CHECK(error(sum(a), reduced(flat, 0, plus)) < 3e-7);
  CHECK(error(-max(-a), reduced(flat, 0, std::fmin)) == 0);
}

TEST_CASE("sums do not drift, and padding never reaches them", "[smoke]") {
  Floats values(1001, 1);
  values[0] = 16777216;
  CHECK(std::abs(sum(vector_of(values)).item() - 16778216) <= 32);
  CHECK(max(vector_of({-5, -4, -3, -2, -7})).item() == -2);
  CHECK(sum(1 / gpu().array({3, 5}, Floats(15, 2))).item() == 7.5);
  CHECK(sum(counting({7, 41}), 1).to_vector() == Floats{820, 2501, 4182, 5863, 7544, 9225, 10906});
  CHECK(sum(gpu().array({70001, 2}, Floats(140002, 1)), 0).to_vector() == Floats{70001, 70001});
}

TEST_CASE("NaN reaches the result") {
  const Array x = vector_of({2, test::nan, -inf, 7, 1});
  CHECK(isnan(x).to_vector() == Floats{0, 1, 0, 0, 0});
  CHECK(std::isnan(sum(x).item()));
  CHECK(std::isnan(max(x).item()));
  CHECK(std::isnan(min(x).item()));
}

TEST_CASE("empty arrays and wrong axes") {
  const Array empty = gpu().array({0, 3}, Floats{});
  CHECK(sum(empty).item() == 0);
  CHECK(sum(empty, 0).to_vector() == Floats{0, 0, 0});
  CHECK(max(empty, 1).shape() == Shape{0});
  CHECK(matmul(transpose(empty), empty).to_vector() == Floats(9, 0));
  CHECK_REFUSED("max: expected at least one element, got shape (0, 3)", max(empty, 0));
  CHECK_REFUSED("sum: shape (0, 3) has no axis 2", sum(empty, 2));
}

TEST_CASE("matrix products of awkward sizes") {
  const Shape sizes =
      GENERATE(Shape{1, 1, 1}, Shape{3, 5, 3}, Shape{5, 1, 63}, Shape{1, 257, 5}, Shape{63, 257, 1},
               Shape{63, 3, 257}, Shape{2, 2500, 3}, Shape{133, 130, 131});
  CAPTURE(sizes);
  const Host a = Host::random({sizes[0], sizes[1]});
  const Host b = Host::random({sizes[1], sizes[2]}, -1, 1, 2);
  CHECK(error(matmul(a.on(gpu()), b.on(gpu())), product(a, b)) < 2e-6);
}

TEST_CASE("vectors, stacks and complex numbers in a product", "[smoke]") {
  const Array m = gpu().array({2, 2}, {1, 2, 3, 4});
  const Array v = vector_of({10, 1});
  CHECK(error(matmul(m, v), {{2}, {12, 34}}) == 0);
  CHECK(error(matmul(v, m), {{2}, {13, 24}}) == 0);
  CHECK(error(matmul(v, v), {{}, {101}}) == 0);
  CHECK(error(matmul(counting({2, 1, 2}), m), {{2, 1, 2}, {3, 4, 11, 16}}) == 0);
  CHECK(matmul(complex(v, 1), complex(v, -2)).to_vector() == Floats{105, -11});
  CHECK_REFUSED("got shapes (2, 2) and (3,)", matmul(m, vector_of({1, 2, 3})));
}

TEST_CASE("long products are not cut short", "[large]") {
  const Floats ones(200000, 1);
  const std::span<const float> half = std::span(ones).first(100000);
  CHECK(matmul(gpu().array({1, 100000}, half), gpu().array({100000, 1}, half)).item() == 100000);
  CHECK(matmul(gpu().array({2, 100000}, ones), gpu().array({100000, 2}, ones)).to_vector() ==
        Floats(4, 100000));
}

TEST_CASE("transpose reverses the axes") {
  const Shape shape =
      GENERATE(Shape{1, 5}, Shape{3, 5}, Shape{63, 257}, Shape{3, 5, 63}, Shape{65, 5, 3});
  const Host x = Host::random(shape);
  std::vector<Count> lengths(shape.begin(), shape.end());
  std::reverse(lengths.begin(), lengths.end());
  CHECK(error(transpose(x.on(gpu())), Host::made(Shape(lengths), [&](Indices at) {
                std::reverse(at.begin(), at.begin() + shape.axes());
                return x.at(at);
              })) == 0);
}

TEST_CASE("addresses stay exact beyond 2^24 elements", "[large]") {
  Floats values(std::size_t{4100} * 4100);
  for (std::size_t at = 0; at < values.size(); ++at) {
    values[at] = static_cast<float>(at % 1000003);
  }
  const Array x = gpu().array({4100, 4100}, values);
  const bool is_unchanged = transpose(transpose(x)).to_vector() == values;
  CHECK(is_unchanged);
  const Array last = slice(x, {-1, Slice{.start = -3}});
  if (gpu().info().wide_integers) {
    CHECK(last.to_vector() == Floats(values.end() - 3, values.end()));
  } else {
    CHECK_REFUSED("16,777,216 elements", last.eval());
  }
}

TEST_CASE("reshape keeps the order, whatever the layouts") {
  const std::vector<Shape> shapes{{1260},     {1260, 1},   {1, 1260},  {35, 36},
                                  {35, 9, 4}, {20, 21, 3}, {4, 5, 63}, {420, 3}};
  for (const Shape &from : shapes) {
    for (const Shape &to : shapes) {
      CAPTURE(from, to);
      CHECK(error(reshape(counting(from), to) - counting(to), {to, std::vector<double>(1260)}) ==
            0);
    }
  }
  CHECK_REFUSED("the 6 elements of (2, 3), got (4,)", reshape(counting({2, 3}), {4}));
}

TEST_CASE("slices are NumPy's") {
  const Array x = counting({70, 90});
  CHECK(error(slice(x, {Slice{.start = 68}, Slice{1, 6, 2}}),
              {{2, 3}, {6121, 6123, 6125, 6211, 6213, 6215}}) == 0);
  CHECK(error(slice(x, {Slice{.step = -30}, -1}), {{3}, {6299, 3599, 899}}) == 0);
  CHECK(slice(x, {1, 2}).item() == 92);
  CHECK(slice(x, {Slice{5, 2}}).shape() == Shape{0, 90});
  CHECK_REFUSED("index 70 is outside axis 0 of shape (70, 90)", slice(x, {70}));
}
