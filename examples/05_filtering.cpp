// A filter is a weighted sum of neighbours, or else one multiplication for each frequency.
#include "support/lesson.hpp"

using namespace gpgpu;
constexpr int n = 192;
constexpr int radius = 6;

// One pass down the columns and one along the rows: 13 + 13 reads in place of 13 x 13.
Array separable(const Array &x, const Array &down, const Array &along) {
  const auto pass = [](const Array &u, const Array &weights, int di, int dj) {
    return kernel(R"(
      float total = 0.0;
      LOOP(t, w_shape[0]) {
        int d = t - w_shape[0] / 2;
        total += w(t) * u(i - d * di, j - d * dj);
      }
      return total;)",
                  u.shape(), {{"u", u}, {"w", weights}, {"di", di}, {"dj", dj}},
                  {.border = Border::wrap}); // The FFT, too, joins opposite edges.
  };
  return pass(pass(x, down, 1, 0), along, 0, 1);
}

// Padded to the size of the picture, with the middle weight at index 0.
Array spectrum(const Array &weights) {
  return fft(roll(pad(weights, {{0, n - weights.size()}}), -weights.size() / 2));
}

// The same filter, at a cost that does not depend on the number of weights.
Array through_fft(const Array &x, const Array &down, const Array &along) {
  return real(ifft2(fft2(x) * reshape(spectrum(down), {n, 1}) * spectrum(along)));
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();
  const Array x = gpu.generate({n, n}, [](auto i, auto j) {
    const auto disc = hypot(i - 70, j - 70) < 45;
    const auto diamond = abs(i - 110) + abs(j - 125) < 50;
    const auto stripes = i > 150 && i < 180 && j < 100 && sin(j * j * 0.012F) > 0;
    return 0.1F + 0.5F * disc + 0.4F * diamond + 0.8F * stripes;
  });
  const Array bell = exp(-pow(gpu.arange(2 * radius + 1) - radius, 2) / 8); // Sigma is 2.
  const Array gauss = (bell / sum(bell)).eval();
  const Array smooth = gpu.array({3}, {1, 2, 1});
  const Array slope = gpu.array({3}, {1, 0, -1});

  const std::vector<float> pixels = x.to_vector();
  const std::vector<float> w = gauss.to_vector();
  std::vector<float> square(pixels.size()); // All 13 x 13 terms, on the host.
  for (int at = 0; at < n * n; ++at) {
    for (int di = -radius; di <= radius; ++di) {
      for (int dj = -radius; dj <= radius; ++dj) {
        square[at] +=
            w[radius + di] * w[radius + dj] * pixels[(at / n + n - di) % n * n + (at + n - dj) % n];
      }
    }
  }

  const auto row = [&](const std::string &way, auto filter, const Array &first) {
    const Array blur = filter(x, gauss, gauss).eval();
    const Array edges = hypot(filter(x, smooth, slope), filter(x, slope, smooth)).eval();
    lesson.check_near("blur " + way, blur.to_vector(), square, 1e-5);
    lesson.check_near("edges " + way, edges.to_vector(), sobel(x, Border::wrap).to_vector(), 1e-4);
    return concatenate({first, blur, edges / 2}, 1);
  };
  const Array frequencies = log(1 + abs(fftshift(fft2(x)))) / 6;
  show("05_filtering.png", concatenate({row("in two passes", separable, x),
                                        row("through the FFT", through_fft, frequencies)}));
}
