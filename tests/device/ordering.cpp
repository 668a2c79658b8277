#include "support/device.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace test;
using gpgpu::Border;
using gpgpu::concatenate;
using gpgpu::Slice;
using gpgpu::stack;

namespace {

Floats whole_numbers(Count size, int below, unsigned seed = 1) {
  Floats numbers;
  for (const double value : Host::random({size}, 0, below, seed).values) {
    numbers.push_back(static_cast<float>(std::floor(value)));
  }
  return numbers;
}

} // namespace

TEST_CASE("arrays are joined, flipped, rolled and padded") {
  const Array x = gpu().array({2, 3}, {1, 2, 3, 4, 5, 6});
  CHECK(concatenate({x, slice(x, {Slice{}, Slice{.stop = 1}})}, 1).to_vector() ==
        Floats{1, 2, 3, 1, 4, 5, 6, 4});
  CHECK(same_bits(gpgpu::concatenate({vector_of({-0.0F, inf}), vector_of({NAN, 0})}).to_vector(),
                  {-0.0F, inf, NAN, 0}));
  CHECK(stack({x, -x}, -1).to_vector() == Floats{1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6});
  CHECK(flip(x, 0).to_vector() == Floats{4, 5, 6, 1, 2, 3});
  CHECK(roll(x, -7).to_vector() == Floats{2, 3, 4, 5, 6, 1});
  CHECK(roll(x, 1, 1).to_vector() == Floats{3, 1, 2, 6, 4, 5});
  CHECK(pad(x, {{0, 0}, {2, 1}}, Border::reflect).to_vector() ==
        Floats{3, 2, 1, 2, 3, 2, 6, 5, 4, 5, 6, 5});
  CHECK_REFUSED("(2, 3) and (3, 2)", concatenate({x, transpose(x)}));
}

TEST_CASE("running sums of whole numbers are exact") {
  const Count length = GENERATE(1, 5, 9001);
  Floats sums = whole_numbers(length, 100);
  const Array x = vector_of(sums);
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  CHECK(cumsum(x).to_vector() == sums);
}

TEST_CASE("running sums along an axis, and past a NaN") {
  const Array x = gpu().array({2, 3}, {1, 2, 3, 4, 5, 6});
  CHECK(cumsum(x, 0).to_vector() == Floats{1, 2, 3, 5, 7, 9});
  CHECK(cumsum(x, 1).to_vector() == Floats{1, 3, 6, 4, 9, 15});
  CHECK(same_bits(cumsum(vector_of({1, 2, NAN, 4, 5})).to_vector(), {1, 3, NAN, NAN, NAN}));
}

TEST_CASE("sorting is stable and puts NaN last, at any length") {
  const Count length = GENERATE(1, 3, 1300);
  Floats values = whole_numbers(length, 50);
  std::replace(values.begin(), values.end(), 7.0F, NAN);
  std::replace(values.begin(), values.end(), 9.0F, inf);
  Floats order(values.size());
  std::iota(order.begin(), order.end(), 0.0F);
  const auto at = [&](float index) { return values[static_cast<std::size_t>(index)]; };
  std::stable_sort(order.begin(), order.end(), [&](float a, float b) {
    return at(a) < at(b) || (!std::isnan(at(a)) && std::isnan(at(b)));
  });
  Floats sorted(values.size());
  std::transform(order.begin(), order.end(), sorted.begin(), at);
  CHECK(same_bits(sort(vector_of(values)).to_vector(), sorted));
  CHECK(argsort(vector_of(values)).to_vector() == order);
}

TEST_CASE("each line sorts by itself") {
  const Array x = gpu().array({2, 5}, {5, 1, 4, 2, 3, 0, 9, 8, 0, 7});
  CHECK(sort(x).to_vector() == Floats{1, 2, 3, 4, 5, 0, 0, 7, 8, 9});
  CHECK(argsort(x, 0).to_vector() == Floats{1, 0, 0, 1, 0, 0, 1, 1, 0, 1});
}

TEST_CASE("argwhere lists what is not zero") {
  CHECK(argwhere(gpu().array({2, 3}, {0, NAN, 0, 2, 0, -1})).to_vector() ==
        Floats{0, 1, 1, 0, 1, 2});
  CHECK(argwhere(gpu().zeros({5})).shape() == Shape{0, 1});
}

TEST_CASE("take and scatter_add agree with loops") {
  const Floats table = whole_numbers(5003, 1000);
  const Floats indices = whole_numbers(700, 5003, 2);
  const Floats crowded = whole_numbers(700, 9, 3);
  Floats taken;
  Floats totals(10, 1);
  for (std::size_t at = 0; at < indices.size(); ++at) {
    taken.push_back(table[static_cast<std::size_t>(indices[at])]);
    totals[static_cast<std::size_t>(crowded[at])] += indices[at];
  }
  CHECK(take(vector_of(table), vector_of(indices)).to_vector() == taken);
  CHECK(scatter_add(gpu().full({10}, 1), vector_of(crowded), vector_of(indices)).to_vector() ==
        totals);
  CHECK(take(gpu().array({2, 3}, {1, 2, 3, 4, 5, 6}), vector_of({-1, 0}), 1).to_vector() ==
        Floats{3, 1, 6, 4});
}

TEST_CASE("a wrong index is named") {
  const Array x = vector_of({1, 2, 3});
  CHECK_REFUSED("from -3 to 2 for shape (3,), got 3", take(x, vector_of({0, 3})));
  CHECK_REFUSED("got 0.5", scatter_add(x, vector_of({0, 0.5}), 1));
  CHECK_REFUSED("got nan", take(x, vector_of({0, NAN})));
}

TEST_CASE("a histogram counts exactly, past where half floats stall") {
  const Floats values = whole_numbers(9000, 3);
  Floats counts(4);
  for (const float value : values) {
    ++counts[static_cast<std::size_t>(value)];
  }
  CHECK(histogram(vector_of(values), 4, 0, 4).to_vector() == counts);
  CHECK(histogram(vector_of({-1, 0, 0.5, 1, 2, NAN}), 2, 0, 1).to_vector() == Floats{1, 2});
}

TEST_CASE("indices leave out alpha, as reductions do") {
  const Array x = gpu().image({1, 2, 4}, Bytes{1, 2, 3, 255, 4, 51, 6, 255});
  CHECK(take(x, argmax(x)).item() == Approx(0.2));
  CHECK(argwhere(x > 0.1F).to_vector() == Floats{0, 1, 1});
}
