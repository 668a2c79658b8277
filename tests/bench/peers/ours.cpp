// bench_ours WORKLOAD: times one workload through the public interface. `run` calls it.
#include "bench.hpp"

#include <gpgpu/gpgpu.hpp>

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace {

using gpgpu::Array;
using Inputs = std::vector<Array>;

constexpr int width = 1920;
constexpr int height = 1080;
constexpr int million = 1 << 20;

std::span<const float> first(const std::vector<float> &values, int count) {
  return std::span(values).first(count);
}

class Bench {
public:
  explicit Bench(std::string workload) : workload_(std::move(workload)) {}

  void run() {
    const std::map<std::string, std::function<void()>> workloads = {
        {"sgemm256", [&] { sgemm(256); }},
        {"sgemm1024", [&] { sgemm(1024); }},
        {"saxpy", [&] { binary(2048, [](auto &a, auto &b) { return 2.5F * a + b; }); }},
        {"chain8", [&] { chain8(); }},
        {"tiny", [&] { tiny(); }},
        {"sum", [&] { unary(2048, 1, [](auto &a) { return sum(a); }); }},
        {"transpose", [&] { unary(2048, x_.size(), [](auto &a) { return transpose(a); }); }},
        {"cumsum", [&] { row([](auto &a) { return cumsum(a); }); }},
        {"sort", [&] { row([](auto &a) { return sort(a); }); }},
        {"fft2", [&] { spectrum(); }},
        {"hist", [&] { hist(); }},
        {"jacobi", [&] { jacobi(); }},
        {"gauss2", [&] { filter([](auto &p) { return gaussian_blur(p, 2.0F); }); }},
        {"gauss8", [&] { filter([](auto &p) { return gaussian_blur(p, 8.0F); }); }},
        {"conv5", [&] { conv5(); }},
        {"sobel", [&] { filter([](auto &p) { return sobel(p) * 0.25F; }); }},
        {"median3", [&] { filter([](auto &p) { return median_filter(p, 1); }); }},
        {"bilinear", [&] { bilinear(); }},
        {"lanczos", [&] { filter([](auto &p) { return resize(p, {.width = width / 2}); }, 2); }},
    };
    const auto found = workloads.find(workload_);
    if (found == workloads.end()) {
      throw std::invalid_argument("There is no workload " + workload_);
    }
    found->second();
  }

private:
  using Upload = std::function<Inputs()>;
  using Operation = std::function<Array(const Inputs &)>;
  using Unary = std::function<Array(const Array &)>;
  using Binary = std::function<Array(const Array &, const Array &)>;

  // Resident: inputs on the device, the result left there. Round trip: upload, run, read it all.
  template <class T>
  void measure(std::size_t size, const Upload &upload, const Operation &operation, int calls = 1) {
    const auto result = [&](const Inputs &in) {
      return std::is_same_v<T, std::uint8_t> ? quantize(operation(in), 8) : operation(in);
    };
    Inputs held = upload();
    for (Array &array : held) {
      array.eval();
    }
    std::vector<T> out(size);
    const double resident = peers::median_ms([&] {
      for (int i = 0; i < calls; i++) {
        result(held).eval();
      }
      gpu_.finish();
    });
    const double roundtrip = peers::median_ms([&] {
      for (int i = 0; i < calls; i++) {
        result(upload()).read(std::span<T>(out));
      }
    });
    peers::save("ours." + workload_, gpu_.info().name, resident / calls, roundtrip / calls, out);
  }

  Array square(const std::vector<float> &values, int n) {
    return gpu_.array({n, n}, first(values, n * n));
  }

  Upload two(int n) {
    return [this, n] { return Inputs{square(x_, n), square(y_, n)}; };
  }

  static Operation on_first(const Unary &f) {
    return [f](const Inputs &in) { return f(in[0]); };
  }

  void unary(int n, std::size_t size, const Unary &f) {
    const Upload upload = [&] { return Inputs{square(x_, n)}; };
    measure<float>(size, upload, on_first(f));
  }

  void binary(int n, const Binary &f) {
    measure<float>(n * n, two(n), [&](const Inputs &in) { return f(in[0], in[1]); });
  }

  void row(const Unary &f) {
    const Upload upload = [&] { return Inputs{gpu_.array({million}, first(x_, million))}; };
    measure<float>(million, upload, on_first(f));
  }

  void filter(const Unary &f, int shrink = 1) {
    const Upload upload = [&] {
      const std::span<const std::uint8_t> pixels(picture_);
      return Inputs{gpu_.image({height, width, 4}, pixels, gpgpu::Alpha::none)};
    };
    measure<std::uint8_t>(picture_.size() / (shrink * shrink), upload, on_first(f));
  }

  void sgemm(int n) {
    binary(n, [](const Array &a, const Array &b) { return matmul(a, b); });
  }

  void chain8() {
    binary(2048, [](const Array &a, const Array &b) {
      return maximum(sqrt(abs((a * 2.0F + b) * a - 0.5F)), 0.25F) * b;
    });
  }

  void tiny() {
    const Operation add = [](const Inputs &in) { return in[0] + in[1]; };
    measure<float>(16, two(4), add, 200);
  }

  void spectrum() {
    measure<float>(2 * 512 * 512, two(512),
                   [](const Inputs &in) { return fft2(complex(in[0] - 0.5F, in[1] - 0.5F)); });
  }

  void hist() {
    std::vector<float> red;
    for (std::size_t i = 0; i < picture_.size(); i += 4) {
      red.push_back(picture_[i]);
    }
    measure<float>(
        256,
        [&] {
          return Inputs{gpu_.array({height, width}, first(red, height * width))};
        },
        [](const Inputs &in) { return histogram(in[0], 256, 0.0F, 256.0F); });
  }

  void jacobi() {
    const Array cross = square({0, 0.25F, 0, 0.25F, 0, 0.25F, 0, 0.25F, 0}, 3);
    unary(512, 512 * 512, [&](const Array &start) {
      Array u = start;
      for (int step = 0; step < 100; step++) {
        u = convolve(u, cross, gpgpu::Border::zero);
      }
      return u;
    });
  }

  void conv5() {
    const Array kernel = square(k5_, 5);
    filter([&](const Array &p) { return convolve(p, kernel); });
  }

  // At exactly half size, the peers' one bilinear tap is the mean of 2 x 2.
  void bilinear() {
    const Unary halve = [](const Array &p) {
      return resize(p, {.width = width / 2, .filter = gpgpu::Filter::area});
    };
    filter(halve, 2);
  }

  std::string workload_;
  gpgpu::Context gpu_;
  std::vector<float> x_ = peers::load<float>("x.f32");
  std::vector<float> y_ = peers::load<float>("y.f32");
  std::vector<float> k5_ = peers::load<float>("k5.f32");
  std::vector<std::uint8_t> picture_ = peers::load<std::uint8_t>("img.u8");
};

} // namespace

int main(int argc, char **argv) try {
  if (argc != 2) {
    std::cerr << "Usage: bench_ours WORKLOAD, in the folder that tests/bench/peers/run fills\n";
    return 2;
  }
  Bench(argv[1]).run();
  return 0;
} catch (const std::exception &error) {
  std::cerr << "bench_ours: " << error.what() << '\n';
  return 1;
}
