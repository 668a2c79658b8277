#include "cli/known_answers.hpp"

#include "cli/language/formula.hpp"
#include "cli/language/operation.hpp"
#include "graph/unfit.hpp"

#include <gpgpu/gpgpu.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace gpgpu::cli {
namespace {

using Floats = std::vector<float>;
using Kind = Verdict::Kind;

constexpr double float_tolerance = 1e-5;

/// Whatever stands between the numbers is passed over.
Floats numbers_in(std::string_view text) {
  Floats numbers;
  for (const char *at = text.data(), *end = at + text.size(); at < end;) {
    float number = 0;
    const auto [next, error] = std::from_chars(at, end, number);
    if (error == std::errc()) {
      numbers.push_back(number);
    }
    at = std::max(next, at + 1);
  }
  return numbers;
}

class Judge {
public:
  explicit Judge(const Context &gpu) : levels_allowed_(gpu.info().float_work ? 0.05 : 2) {}

  [[nodiscard]] static Verdict floats(const std::function<Array()> &work, const Floats &answer) {
    return verdict(work, answer, float_tolerance,
                   [](double want) { return want == 0 ? 1 : std::abs(want); });
  }

  [[nodiscard]] Verdict picture(const std::function<Array()> &work, const Floats &answer) const {
    return verdict(work, answer, levels_allowed_, [](double) { return 1.0 / 255; });
  }

private:
  static Verdict verdict(const std::function<Array()> &work, const Floats &answer, double allowed,
                         double (*unit)(double)) {
    try {
      const Floats result = work().to_vector();
      double error = result.size() == answer.size() ? 0 : HUGE_VAL;
      for (std::size_t at = 0; at < answer.size() && std::isfinite(error); ++at) {
        const bool is_same =
            result[at] == answer[at] || (std::isnan(result[at]) && std::isnan(answer[at]));
        const double off =
            is_same ? 0 : std::abs(double{result[at]} - answer[at]) / unit(answer[at]);
        error = std::isnan(off) ? HUGE_VAL : std::max(error, off);
      }
      return {error <= allowed ? Kind::right : Kind::wrong, error};
    } catch (const graph::Unfit &unfit) {
      const std::string_view message = unfit.what();
      const std::string_view first_line = message.substr(0, message.find('\n'));
      return {Kind::refused, 0, std::string(first_line.substr(first_line.find(": ") + 2))};
    } catch (const Error &error) {
      return {Kind::wrong, HUGE_VAL, error.what()};
    }
  }

  double levels_allowed_;
};

Checked check_example(const Context &gpu, const Judge &judge, const Operation &operation) {
  const Floats answer = numbers_in(operation.answer);
  std::string example = operation.example;
  Checked checked{std::string(operation.name),
                  Judge::floats([&] { return Formula(example).evaluate(gpu, {}); }, answer),
                  {}};
  const std::size_t start = example.find("[[");
  if (start == std::string::npos) {
    return checked;
  }
  const std::string matrix = example.substr(start, example.find("]]") + 2 - start);
  std::vector<std::uint8_t> levels;
  for (const float value : numbers_in(matrix)) {
    levels.push_back(static_cast<std::uint8_t>(std::lround(value * 255)));
    if (std::abs(static_cast<float>(levels.back()) - value * 255) > 1e-3) {
      return checked;
    }
  }
  const Array picture = gpu.image(Formula(matrix).evaluate(gpu, {}).shape(), levels);
  example.replace(start, matrix.size(), "picture");
  checked.on_pictures = judge.picture(
      [&] {
        return Formula(example).evaluate(gpu, {{"picture", picture}});
      },
      answer);
  return checked;
}

Checked check_kernels(const Context &gpu) {
  const auto work = [&] {
    const Array u = gpu.array({3}, {1, 4, 9});
    return kernel("float s = 0.0; LOOP(n, i + 1) s += u(n); return s;", {3}, {{"u", u}}) +
           gpu.generate({3}, [&](auto i) { return u(i + 1); });
  };
  return {"kernel", Judge::floats(work, {5, 14, 14}), {}};
}

Checked check_storage(const Context &gpu) {
  using Limits = std::numeric_limits<float>;
  const Floats corners{
      2049, 70000, -0.5F, Limits::min(), Limits::max(), Limits::infinity(), Limits::quiet_NaN()};
  return {
      "(extreme floats)",
      Judge::floats([&] { return (gpu.array({corners.size()}, corners) * 1).eval() * 1; }, corners),
      {}};
}

Checked check_long_product(const Context &gpu) {
  constexpr int inner = 300;
  Floats counting(std::size_t{2} * inner);
  std::iota(counting.begin(), counting.end(), 1.0F);
  const auto work = [&] {
    return matmul(gpu.array({2, inner}, counting),
                  gpu.array({inner, 2}, Floats(counting.size(), 1)));
  };
  return {"(a long product)", Judge::floats(work, {45150, 45150, 135150, 135150}), {}};
}

/// A blur keeps the mean of stripes and scales their contrast, wherever the tiles meet.
Checked check_wide_picture(const Context &gpu, const Judge &judge) {
  constexpr float contrast_kept = 7.0659e-04F; // The sum of the weights, with alternating signs.
  const Shape shape{3, 4999, 3};
  std::vector<std::uint8_t> stripes;
  Floats answer;
  for (std::int64_t at = 0; at < shape.size(); ++at) {
    const bool is_dark = at / 3 % shape[1] % 2 == 0;
    stripes.push_back(is_dark ? 51 : 255);
    answer.push_back(0.6F + (is_dark ? -0.4F : 0.4F) * contrast_kept);
  }
  const auto work = [&] { return gaussian_blur(gpu.image(shape, stripes), 4, Border::reflect); };
  return {"(a wide picture)", {}, judge.picture(work, answer)};
}

} // namespace

std::vector<Checked> check_known_answers(const Context &gpu) {
  const Judge judge(gpu);
  std::vector<Checked> all;
  for (const Operation &operation : operations()) {
    // The examples of these two name files.
    if (operation.name != "shader") {
      all.push_back(operation.name == "kernel" ? check_kernels(gpu)
                                               : check_example(gpu, judge, operation));
    }
  }
  all.insert(all.end(),
             {check_storage(gpu), check_long_product(gpu), check_wide_picture(gpu, judge)});
  return all;
}

} // namespace gpgpu::cli
