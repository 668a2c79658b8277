#include "cli/language/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace gpgpu::cli {
namespace {

using Kind = Expression::Kind;

constexpr int deepest_nesting = 200;
constexpr int most_operators = 2000;

constexpr std::string_view letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr std::string_view digits = letters.substr(letters.size() - 10);

/// How tightly an operator binds; as in Python.
enum Binding { pipe, comparison, sum, product, sign, power };

struct Operator {
  std::string_view symbol;
  std::string_view operation;
  Binding binding;
};

// A symbol comes before any that it starts with.
constexpr auto operators = std::to_array<Operator>({
    {"**", "pow", power},
    {"<=", "less_equal", comparison},
    {">=", "greater_equal", comparison},
    {"==", "equal", comparison},
    {"!=", "not_equal", comparison},
    {"<", "less", comparison},
    {">", "greater", comparison},
    {"+", "add", sum},
    {"-", "subtract", sum},
    {"*", "multiply", product},
    {"/", "divide", product},
    {"%", "mod", product},
    {"@", "matmul", product},
});

Expression call(std::string_view operation, std::string_view place, Expression first) {
  Expression made{.kind = Kind::call, .place = place, .word = std::string(operation)};
  made.items.push_back(std::move(first));
  return made;
}

// NOLINTBEGIN(misc-no-recursion): nesting is limited.
class Parser {
public:
  explicit Parser(std::string_view source) : source_(source), rest_(source) { advance(0); }

  Expression whole() {
    Expression result = expression(pipe);
    if (!rest_.empty()) {
      fail(rest_.starts_with('^') ? "a power is written **" : "expected an operator or the end");
    }
    return result;
  }

private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw UsageError(pointing_at(source_, rest_.substr(0, 1), problem));
  }

  std::string_view advance(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n", length), rest_.size()));
    return taken;
  }

  bool accept(std::string_view symbol) {
    return rest_.starts_with(symbol) && !advance(symbol.size()).empty();
  }

  [[nodiscard]] std::string_view next_word() const {
    return rest_.substr(0, rest_.find_first_not_of(letters));
  }

  Expression expression(Binding loosest) {
    if (++depth_ > deepest_nesting) {
      fail(fmt::format("the expression nests more than {} deep", deepest_nesting));
    }
    Expression left = signed_operand();
    for (bool compared = false; extend(left, loosest, compared);) {
      if (++operators_ > most_operators) {
        fail(fmt::format("the expression has more than {} operators", most_operators));
      }
    }
    --depth_;
    return left;
  }

  /// Takes one subscript, pipe or operator after `left`, if there is one that may bind here.
  bool extend(Expression &left, Binding loosest, bool &compared) {
    if (rest_.starts_with('[')) {
      Expression indexed{.kind = Kind::subscript, .place = advance(1)};
      indexed.items.push_back(std::move(left));
      items(indexed, "]", &Parser::subscript);
      left = std::move(indexed);
      return true;
    }
    if (loosest == pipe && accept("|")) {
      if (!is_name(next_word())) {
        fail("expected an operation after |");
      }
      const std::string_view name = advance(next_word().size());
      left = call(name, name, std::move(left));
      if (accept("(")) {
        items(left, ")", &Parser::argument);
      }
      compared = false;
      return true;
    }
    const auto *const found =
        std::find_if(operators.begin(), operators.end(),
                     [&](const Operator &each) { return rest_.starts_with(each.symbol); });
    if (found == operators.end() || found->binding < loosest) {
      return false;
    }
    if (found->binding == comparison && std::exchange(compared, true)) {
      fail("comparisons do not chain; write (a < b) * (b < c)");
    }
    left = call(found->operation, advance(found->symbol.size()), std::move(left));
    left.items.push_back(expression(found->binding == power ? sign : Binding(found->binding + 1)));
    return true;
  }

  Expression signed_operand() {
    if (rest_.starts_with('-')) {
      const std::string_view minus = advance(1);
      return call("negative", minus, expression(sign));
    }
    return accept("+") ? expression(sign) : operand();
  }

  Expression operand() {
    if (rest_.starts_with('(') || rest_.starts_with('[')) {
      Expression list{.kind = Kind::list, .place = advance(1)};
      const bool has_comma = items(list, list.place == "(" ? ")" : "]", &Parser::item);
      return list.place == "(" && list.items.size() == 1 && !has_comma ? std::move(list.items[0])
                                                                       : std::move(list);
    }
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      const std::size_t end = rest_.find(rest_[0], 1);
      if (end == std::string_view::npos) {
        fail("this string never ends");
      }
      const std::string_view quoted = advance(end + 1);
      return {.kind = Kind::text, .place = quoted, .word = std::string(quoted.substr(1, end - 1))};
    }
    if (is_name(next_word())) {
      const std::string_view name = advance(next_word().size());
      Expression named{
          .kind = accept("(") ? Kind::call : Kind::name, .place = name, .word = std::string(name)};
      if (named.kind == Kind::call) {
        items(named, ")", &Parser::argument);
      }
      return named;
    }
    Expression number{.kind = Kind::number};
    const auto [end, error] =
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), number.number);
    if (error != std::errc()) {
      fail(error == std::errc::result_out_of_range ? "this number is out of range"
                                                   : "expected a value");
    }
    number.place = advance(static_cast<std::size_t>(end - rest_.data()));
    return number;
  }

  /// Adds what stands between commas up to `closer`, and tells whether there was a comma.
  bool items(Expression &parent, std::string_view closer, Expression (Parser::*each)()) {
    bool has_comma = false;
    while (!accept(closer)) {
      parent.items.push_back((this->*each)());
      if (accept(",")) {
        has_comma = true;
      } else if (!rest_.starts_with(closer)) {
        fail(fmt::format("expected ',' or '{}'", closer));
      }
    }
    return has_comma;
  }

  Expression item() { return expression(pipe); }

  Expression argument() {
    const std::string_view start = rest_;
    std::string_view keyword = is_name(next_word()) ? advance(next_word().size()) : "";
    if (keyword.empty() || rest_.starts_with("==") || !accept("=")) {
      keyword = {};
      rest_ = start;
    }
    Expression value = item();
    value.keyword = keyword;
    return value;
  }

  Expression subscript() {
    const auto part = [&] {
      return rest_.find_first_of(":,]") == 0 ? Expression{.place = rest_.substr(0, 1)} : item();
    };
    Expression range{.kind = Kind::range, .place = rest_.substr(0, 1)};
    range.items.push_back(rest_.starts_with(':') ? part() : item());
    while (range.items.size() < 3 && accept(":")) {
      range.items.push_back(part());
    }
    if (range.items.size() == 1) {
      return std::move(range.items[0]);
    }
    range.items.resize(3);
    return range;
  }

  std::string_view source_;
  std::string_view rest_;
  int depth_ = 0;
  int operators_ = 0;
};
// NOLINTEND(misc-no-recursion)

} // namespace

bool is_name(std::string_view text) {
  return !text.empty() && digits.find(text[0]) == std::string_view::npos &&
         text.find_first_not_of(letters) == std::string_view::npos;
}

Expression parse(std::string_view source) { return Parser(source).whole(); }

} // namespace gpgpu::cli
