#include "support/device.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

using namespace test;
using gpgpu::Border;

namespace {

using Window = std::vector<double>;

/// `pick` of the pixels around each, row by row from `radius` before it.
Host around(const Host &x, Count radius, Border border, const std::function<double(Window)> &pick) {
  return Host::made(x.shape, [&](Indices at) {
    Window window;
    for (Count y = at[0] - radius; y <= at[0] + radius; ++y) {
      for (Count column = at[1] - radius; column <= at[1] + radius; ++column) {
        const Indices source{bordered(y, x.shape[0], border), bordered(column, x.shape[1], border),
                             at[2]};
        window.push_back(std::min(source[0], source[1]) < 0 ? 0 : x.at(source));
      }
    }
    return pick(window);
  });
}

Host convolved(const Host &x, const Host &kernel, Border border) {
  return around(x, kernel.shape[0] / 2, border, [&](const Window &window) {
    return std::inner_product(window.begin(), window.end(), kernel.values.rbegin(), 0.0);
  });
}

/// The value at `share` of the sorted window.
Host ranked(const Host &x, Count radius, Border border, double share) {
  return around(x, radius, border, [&](Window window) {
    std::sort(window.begin(), window.end());
    return window[static_cast<std::size_t>(share * static_cast<double>(window.size() - 1))];
  });
}

Array grid(std::initializer_list<std::string_view> rows) {
  Floats values;
  for (const std::string_view row : rows) {
    std::transform(row.begin(), row.end(), std::back_inserter(values),
                   [](char c) { return c == '.' ? 0 : c - '0'; });
  }
  return gpu().array({rows.size(), rows.begin()->size()}, values);
}

double allowed_levels() { return gpu().info().float_work ? 0.02 : 2; }

} // namespace

TEST_CASE("convolve flips its kernel, whose centre is NumPy's") {
  const Array impulse = grid({"....", ".1..", "...."});
  CHECK(convolve(impulse, grid({"123", "456", "789"})).to_vector() ==
        grid({"123.", "456.", "789."}).to_vector());
  CHECK(convolve(impulse, grid({"12", "34"})).to_vector() ==
        grid({"12..", "34..", "...."}).to_vector());
  CHECK_REFUSED("finite kernel", convolve(impulse, vector_of({1, NAN})));
}

TEST_CASE("a convolution of any device, under each border and across tiles", "[any]") {
  const Border border = GENERATE(Border::edge, Border::zero, Border::reflect);
  const Array x = noise({70, 67, 3});
  const Host kernel = Host::random({3, 3}, 0, 0.2);
  CHECK(levels_off(convolve(x, kernel.on(gpu()), border), convolved(Host::of(x), kernel, border)) <
        allowed_levels());
}

TEST_CASE("larger kernels take bands, two passes or the FFT") {
  const Array x = noise({20, 70});
  const Host banded = Host::random({9, 9}, -0.1, 0.1);
  const Host separable =
      Host::made({9, 9}, [](Indices at) { return (at[0] + 1) * (at[1] - 3) / 512.0; });
  const Host large = Host::random({21, 21}, -0.05, 0.05);
  CHECK(passes_for(convolve(x, separable.on(gpu()))) == 2);
  for (const Host &kernel : {banded, separable, large}) {
    CHECK(levels_off(convolve(x, kernel.on(gpu()), Border::wrap),
                     convolved(Host::of(x), kernel, Border::wrap)) < 0.02);
  }
}

TEST_CASE("morphology and small medians are exact on any device", "[any]") {
  const Array x = noise({9, 70, 3});
  const Host levels = Host::of(x);
  CHECK(levels_off(erode(x, 2), ranked(levels, 2, Border::edge, 0)) < 1e-4);
  CHECK(levels_off(dilate(x, 1, Border::zero), ranked(levels, 1, Border::zero, 1)) < 1e-4);
  if (gpu().info().instructions > 64) {
    CHECK(levels_off(median_filter(x, 1), ranked(levels, 1, Border::edge, 0.5)) < 1e-4);
  } else {
    CHECK_REFUSED("median_filter: this is too much for one pass", median_filter(x, 1).eval());
  }
}

TEST_CASE("wide medians and dilations are exact") {
  const Array x = noise({9, 21, 2});
  const Host floats = Host::random({9, 21});
  CHECK(error(median_filter(x, 2), ranked(Host::of(x), 2, Border::edge, 0.5)) == 0);
  CHECK(error(median_filter(floats.on(gpu()), 3, Border::zero),
              ranked(floats, 3, Border::zero, 0.5)) == 0);
  CHECK(error(dilate(floats.on(gpu()) - 0, 17), ranked(floats, 17, Border::edge, 1)) == 0);
  const Array gap = gpu().array({1, 5}, {NAN, 1, 2, 3, inf});
  CHECK(same_bits(median_filter(gap, 1).to_vector(), {NAN, NAN, 2, 3, inf}));
}

TEST_CASE("edges on any device", "[any]") {
  const Array x = noise({9, 70, 3});
  const Host levels = Host::of(x);
  const Host magnitude = around(levels, 1, Border::edge, [](const Window &w) {
    return std::hypot(w[2] + 2 * w[5] + w[8] - w[0] - 2 * w[3] - w[6],
                      w[6] + 2 * w[7] + w[8] - w[0] - 2 * w[1] - w[2]) /
           4;
  });
  CHECK(levels_off(sobel(x) / 4, magnitude) < allowed_levels());
  CHECK(levels_off(laplacian(x) / 4,
                   convolved(levels, {{3, 3}, {0, 0.25, 0, 0.25, -1, 0.25, 0, 0.25, 0}},
                             Border::edge)) < allowed_levels());
}

TEST_CASE("invisible colours leave no halo, and edge filters keep alpha") {
  const Array x = gpu().image({1, 2, 4}, Bytes{255, 0, 0, 255, 0, 255, 0, 0});
  CHECK(bytes_of(box_blur(x, 1)) == Bytes{255, 0, 0, 170, 255, 0, 0, 85});
  CHECK(bytes_of(convolve(x, vector_of({0.1F, 0.2F, 0.1F}))) ==
        Bytes{102, 0, 0, 191, 102, 0, 0, 64});
  CHECK(bytes_of(dilate(x, 1)) == Bytes{255, 0, 0, 255, 255, 0, 0, 255});
  CHECK(bytes_of(sobel(x)) == Bytes{255, 0, 0, 255, 255, 0, 0, 0});
  CHECK(bytes_of(slice(bilateral(x, 1, 10), {0, 0})) == Bytes{255, 0, 0, 255});
}

TEST_CASE("canny follows a weak edge as far as it goes, and no other") {
  // A step that fades from strong to weak along its length, and another that is only weak.
  const Host x = Host::made({12, 300}, [](Indices at) {
    return (at[0] >= 3 ? std::max(0.5 - 0.01 * static_cast<double>(at[1]), 0.05) : 0) +
           (at[0] >= 8 ? 0.05 : 0);
  });
  const Floats rows = sum(canny(x.on(gpu()), 0.15F, 1), 1).to_vector();
  CHECK(rows[2] + rows[3] == 300);
  CHECK(std::accumulate(rows.begin(), rows.end(), 0.0) == 300);
}

TEST_CASE("regions are numbered in reading order, however they wind") {
  const Array x = grid({"1.1.1..1", "1.1.1.1.", "11111...", "......11"});
  CHECK(label(x).to_vector() == grid({"1.1.1..2", "1.1.1.2.", "11111...", "......33"}).to_vector());
  CHECK(label(x, 4).to_vector() ==
        grid({"1.1.1..2", "1.1.1.3.", "11111...", "......44"}).to_vector());
}

TEST_CASE("distances are exact, near and far") {
  const Host mask = Host::made({7, 70}, [](Indices at) { return at == Indices{2, 3, 0} ? 0 : 1; });
  CHECK(error(distance_transform(mask.on(gpu())), Host::made(mask.shape, [](Indices at) {
                return std::hypot(at[0] - 2, at[1] - 3);
              })) < 1e-6);
  CHECK(distance_transform(grid({"11"})).to_vector() == Floats{inf, inf});
}
