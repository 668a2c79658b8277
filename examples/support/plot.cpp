#include "support/plot.hpp"

#include <fmt/format.h>
#include <fmt/os.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace {

constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555"};
constexpr double left = 90;
constexpr double right = 730;
constexpr double top = 80;
constexpr double bottom = 390;

/// Takes values to positions on the page.
class Axis {
public:
  Axis(const Plot &plot, std::vector<double> Plot::Line::*values, bool is_log, double from,
       double to)
      : is_log_(is_log), from_(from), to_(to) {
    for (const Plot::Line &line : plot.lines) {
      for (const double value : line.*values) {
        low_ = std::min(low_, scaled(value));
        high_ = std::max(high_, scaled(value));
      }
    }
    const double margin = high_ > low_ ? 0.03 * (high_ - low_) : 1;
    low_ -= margin;
    high_ += margin;
  }

  [[nodiscard]] double at(double value) const {
    return from_ + (to_ - from_) * (scaled(value) - low_) / (high_ - low_);
  }

  /// Round values, from 3 to 8 of them.
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> ticks;
    if (is_log_ && high_ - low_ > 0.7) {
      for (int power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
        for (const double digit : {1, 2, 5}) {
          const double value = digit * std::pow(10, power);
          if ((digit == 1 || high_ - low_ < 2.5) && scaled(value) >= low_ &&
              scaled(value) <= high_) {
            ticks.push_back(value);
          }
        }
      }
      return ticks;
    }
    const double low = is_log_ ? std::pow(10, low_) : low_;
    const double high = is_log_ ? std::pow(10, high_) : high_;
    double step = std::pow(10, std::floor(std::log10((high - low) / 3)));
    step *= (high - low) / step > 16 ? 5 : ((high - low) / step > 8 ? 2 : 1);
    for (auto n = std::lround(std::ceil(low / step)); static_cast<double>(n) * step <= high; ++n) {
      ticks.push_back(static_cast<double>(n) * step);
    }
    return ticks;
  }

private:
  [[nodiscard]] double scaled(double value) const { return is_log_ ? std::log10(value) : value; }

  bool is_log_;
  double from_;
  double to_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

std::string label(double x, double y, std::string_view text, std::string_view style) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}><![CDATA[{}]]></text>\n", x, y, style, text);
}

std::string drawn(const Plot::Line &line, const Axis &x, const Axis &y, std::string_view colour) {
  std::string path;
  for (std::size_t n = 0; n < line.x.size(); ++n) {
    path += fmt::format("{}{:.1f} {:.1f}{}", n == 0 || line.as_dots ? 'M' : 'L', x.at(line.x[n]),
                        y.at(line.y[n]), line.as_dots ? "h0" : "");
  }
  return fmt::format("<path d='{}' fill='none' stroke='{}' stroke-width='{}' "
                     "stroke-linecap='round' stroke-linejoin='round'/>\n",
                     path, colour, line.as_dots ? 8 : 2.5);
}

} // namespace

void show(const std::string &file, const Plot &plot) {
  const Axis x(plot, &Plot::Line::x, plot.log_x, left, right);
  const Axis y(plot, &Plot::Line::y, plot.log_y, bottom, top);
  std::string svg = label(left, 30, plot.title, "font-size='20' font-weight='bold'");
  for (const double tick : x.ticks()) {
    svg += fmt::format("<path d='M{:.1f} {}V{}' stroke='#ddd'/>\n", x.at(tick), top, bottom);
    svg += label(x.at(tick), bottom + 20, fmt::format("{:.7g}", tick), "text-anchor='middle'");
  }
  for (const double tick : y.ticks()) {
    svg += fmt::format("<path d='M{} {:.1f}H{}' stroke='#ddd'/>\n", left, y.at(tick), right);
    svg += label(left - 8, y.at(tick) + 5, fmt::format("{:.7g}", tick), "text-anchor='end'");
  }
  svg += label((left + right) / 2, bottom + 46, plot.x_label, "text-anchor='middle'");
  svg +=
      label(-(top + bottom) / 2, 20, plot.y_label, "text-anchor='middle' transform='rotate(-90)'");
  std::string legend;
  for (std::size_t n = 0; n < plot.lines.size(); ++n) {
    const char *colour = colours.at(n % colours.size());
    svg += drawn(plot.lines[n], x, y, colour);
    legend += fmt::format("<tspan fill='{}' dx='{}'><![CDATA[{} {}]]></tspan>", colour,
                          n == 0 ? 0 : 18, plot.lines[n].as_dots ? "●" : "━", plot.lines[n].name);
  }
  fmt::output_file(file).print(
      "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='450' font-family='sans-serif' "
      "font-size='15'>\n<rect width='760' height='450' fill='white'/>\n{}"
      "<text x='{}' y='60'>{}</text>\n</svg>\n",
      svg, left, legend);
  fmt::print("Wrote {}\n", file);
}
