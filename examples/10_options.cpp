// The price of an option is its mean payoff over many futures, and each fragment lives one of them.
#include "support/lesson.hpp"
#include "support/plot.hpp"

#include <cmath>

using namespace gpgpu;

constexpr double today = 100; // The price of the share.
constexpr double rate = 0.05;
constexpr double volatility = 0.2;
constexpr int months = 12;
constexpr double years = months / 12.0;
constexpr int paths = 1 << 18;

// The exact price of the right to buy the share for `strike` at the end.
double black_scholes(double strike) {
  const auto below = [](double z) { return std::erfc(-z / std::sqrt(2)) / 2; };
  const double spread = volatility * std::sqrt(years);
  const double d = (std::log(today / strike) + rate * years) / spread + spread / 2;
  return today * below(d) - strike * std::exp(-rate * years) * below(d - spread);
}

void teach(Lesson &lesson) {
  const Context &gpu = lesson.gpu();

  // A random number is a function of the seed and the position, so the paths share no state.
  const double dt = years / months;
  Array share = gpu.full({paths}, today);
  for (int month = 0; month < months; ++month) {
    const Array shock = volatility * std::sqrt(dt) * gpu.normal({paths}, month);
    share *= exp((rate - volatility * volatility / 2) * dt + shock);
  }
  share.eval();

  Plot::Line simulated{.name = "Monte Carlo", .as_dots = true};
  for (int strike = 70; strike <= 140; strike += 10) {
    const Array payoff = std::exp(-rate * years) * maximum(share - strike, 0);
    const double price = mean(payoff).item();
    const double standard_error = gpgpu::std(payoff).item() / std::sqrt(paths);
    lesson.check_near(fmt::format("strike {}", strike), price, black_scholes(strike),
                      4 * standard_error);
    simulated.add(strike, price);
  }

  Plot::Line exact{"Black-Scholes"};
  for (int strike = 65; strike <= 145; ++strike) {
    exact.add(strike, black_scholes(strike));
  }
  show("10_options.svg", {"A call option on a share that costs 100",
                          "strike",
                          "price of the option",
                          {exact, simulated}});
}
