#include "shader/arithmetic.hpp"

#include "shader/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace gpgpu::shading {
namespace {

struct NotUnderstood {};

using Function = double (*)(double, double);

struct Operator {
  std::string_view symbol;
  int precedence;
  Function apply;
};

double truth(bool holds) { return holds ? 1 : 0; }

/// Longer symbols come before their beginnings.
constexpr std::array<Operator, 14> operators{{
    {"||", 1, [](double a, double b) { return truth(a != 0 || b != 0); }},
    {"&&", 2, [](double a, double b) { return truth(a != 0 && b != 0); }},
    {"&", 3,
     [](double a, double b) { return static_cast<double>(std::llround(a) & std::llround(b)); }},
    {"==", 4, [](double a, double b) { return truth(a == b); }},
    {"!=", 4, [](double a, double b) { return truth(a != b); }},
    {"<=", 5, [](double a, double b) { return truth(a <= b); }},
    {">=", 5, [](double a, double b) { return truth(a >= b); }},
    {"<", 5, [](double a, double b) { return truth(a < b); }},
    {">", 5, [](double a, double b) { return truth(a > b); }},
    {"+", 6, [](double a, double b) { return a + b; }},
    {"-", 6, [](double a, double b) { return a - b; }},
    {"*", 7, [](double a, double b) { return a * b; }},
    {"/", 7, [](double a, double b) { return a / b; }},
    {"%", 7, [](double a, double b) { return std::fmod(a, b); }},
}};

// NOLINTBEGIN(misc-no-recursion): the length of a formula is limited.
class Formula {
public:
  Formula(std::string_view text, const Variables &variables, Quotients division)
      : rest_(text), variables_(variables), division_(division) {}

  double whole() {
    constexpr std::size_t longest = 1000;
    const double value = rest_.size() <= longest ? binding_at_least(1) : 0;
    if (!code_tokens(rest_).empty()) {
      throw NotUnderstood();
    }
    return value;
  }

private:
  bool is_next(std::string_view symbol) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n\\"), rest_.size()));
    return rest_.starts_with(symbol);
  }

  bool take(std::string_view symbol) {
    const bool is_there = is_next(symbol);
    rest_.remove_prefix(is_there ? symbol.size() : 0);
    return is_there;
  }

  double binding_at_least(int precedence) {
    for (double value = factor();;) {
      const auto *const next =
          std::find_if(operators.begin(), operators.end(),
                       [&](const Operator &each) { return is_next(each.symbol); });
      if (next == operators.end() || next->precedence < precedence) {
        return value;
      }
      take(next->symbol);
      value = next->apply(value, binding_at_least(next->precedence + 1));
      value = division_ == Quotients::whole ? std::trunc(value) : value;
    }
  }

  /// What stands between an open parenthesis and its end: one value, which is then both, or two.
  std::pair<double, double> arguments() {
    const double first = binding_at_least(1);
    const double second = take(",") ? binding_at_least(1) : first;
    if (!take(")")) {
      throw NotUnderstood();
    }
    return {first, second};
  }

  double factor() {
    static const std::map<std::string_view, Function> functions{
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
    if (take("!")) {
      return truth(factor() == 0);
    }
    if (take("(")) {
      return arguments().first;
    }
    take("$");
    const Token word = rest_.empty() ? Token{Token::Kind::space, ""} : tokenize(rest_)[0];
    take(word.text);
    if (functions.contains(word.text) && take("(")) {
      return std::apply(functions.at(word.text), arguments());
    }
    std::optional<double> value =
        word.kind == Token::Kind::name ? variables_(word.text) : std::nullopt;
    if (word.kind == Token::Kind::number) {
      const bool is_hex = word.text.starts_with("0x");
      std::from_chars(word.text.data() + (is_hex ? 2 : 0), word.text.data() + word.text.size(),
                      value.emplace(),
                      is_hex ? std::chars_format::hex : std::chars_format::general);
    }
    return value ? *value : throw NotUnderstood();
  }

  std::string_view rest_;
  const Variables &variables_;
  Quotients division_;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::optional<double> evaluate(std::string_view formula, const Variables &variables,
                               Quotients division) {
  try {
    return Formula(formula, variables, division).whole();
  } catch (const NotUnderstood &) {
    return std::nullopt;
  }
}

} // namespace gpgpu::shading
