#include "io/shaders/effect.hpp"
#include "io/words.hpp"
#include "shader/tokens.hpp"

#include <cmath>

namespace gpgpu::io {
namespace {

// NOLINTBEGIN(misc-no-recursion): the length of a formula is limited.
class Formula {
public:
  Formula(std::string_view text, const std::map<std::string, double> &variables)
      : text_(text), tokens_(shading::code_tokens(text)), variables_(variables) {}

  double whole() {
    constexpr std::size_t most_tokens = 200;
    const double value = tokens_.size() <= most_tokens ? sum() : 0;
    if (next_ != tokens_.size()) {
      refuse();
    }
    return value;
  }

private:
  [[noreturn]] void refuse() const {
    fail("the size {} of a pass is not understood", shown(text_));
  }

  bool take(std::string_view word) {
    const bool is_next = next_ < tokens_.size() && tokens_[next_].text == word;
    next_ += is_next ? 1 : 0;
    return is_next;
  }

  double sum() {
    for (double value = product();;) {
      if (take("+")) {
        value += product();
      } else if (take("-")) {
        value -= product();
      } else {
        return value;
      }
    }
  }

  double product() {
    for (double value = factor();;) {
      if (take("*")) {
        value *= factor();
      } else if (take("/")) {
        value /= factor();
      } else {
        return value;
      }
    }
  }

  /// What stands between an open parenthesis and its end: one value, which is then both, or two.
  std::pair<double, double> arguments() {
    const double first = sum();
    const double second = take(",") ? sum() : first;
    if (!take(")")) {
      refuse();
    }
    return {first, second};
  }

  double factor() {
    static const std::map<std::string_view, double (*)(double, double)> functions{
        {"floor", [](double a, double) { return std::floor(a); }},
        {"ceil", [](double a, double) { return std::ceil(a); }},
        {"round", [](double a, double) { return std::round(a); }},
        {"abs", [](double a, double) { return std::abs(a); }},
        {"sqrt", [](double a, double) { return std::sqrt(a); }},
        {"pow", [](double a, double b) { return std::pow(a, b); }},
        {"min", [](double a, double b) { return std::min(a, b); }},
        {"max", [](double a, double b) { return std::max(a, b); }}};
    if (take("-")) {
      return -factor();
    }
    if (take("(")) {
      return arguments().first;
    }
    const bool is_variable = take("$");
    const std::string word(next_ < tokens_.size() ? tokens_[next_++].text : "");
    if (is_variable && variables_.contains(word)) {
      return variables_.at(word);
    }
    if (functions.contains(word) && take("(")) {
      return std::apply(functions.at(word), arguments());
    }
    const std::optional<double> number = number_in<double>(word);
    if (!number) {
      refuse();
    }
    return *number;
  }

  std::string_view text_;
  std::vector<shading::Token> tokens_;
  const std::map<std::string, double> &variables_;
  std::size_t next_ = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

double evaluate_size(std::string_view formula, const std::map<std::string, double> &variables) {
  return Formula(formula, variables).whole();
}

} // namespace gpgpu::io
