#include "cli/language/formula.hpp"

#include "cli/language/operation.hpp"
#include "graph/unfit.hpp"

#include <gpgpu/rearrange.hpp>

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace gpgpu::cli {
namespace {

using Kind = Expression::Kind;
using Number = Term::Number;

Number number_of(double value, bool may_be_integer) {
  return {value, may_be_integer && value == std::floor(value) &&
                     std::abs(value) <= std::numeric_limits<int>::max()};
}

/// Arithmetic on plain numbers, as in `width=2 * 600`, is the host's.
std::optional<Number> on_the_host(std::string_view operation, const Call::Arguments &arguments) {
  static const std::map<std::string_view, double (*)(double, double)> table{
      {"add", [](double a, double b) { return a + b; }},
      {"subtract", [](double a, double b) { return a - b; }},
      {"multiply", [](double a, double b) { return a * b; }},
      {"divide", [](double a, double b) { return a / b; }},
      {"pow", [](double a, double b) { return std::pow(a, b); }},
      {"negative", [](double a, double) { return -a; }}};
  const auto found = table.find(operation);
  if (found == table.end()) {
    return std::nullopt;
  }
  // In each of these the parameters' names are in alphabetical order.
  const bool in_order = arguments.front().first <= arguments.back().first;
  const auto *a =
      std::get_if<Number>(&(in_order ? arguments.front() : arguments.back()).second.value);
  const auto *b =
      std::get_if<Number>(&(in_order ? arguments.back() : arguments.front()).second.value);
  if (a == nullptr || b == nullptr) {
    return std::nullopt;
  }
  const double value = found->second(a->value, b->value);
  return number_of(value, a->is_integer && b->is_integer && operation != "divide");
}

std::optional<Sparse> staying_sparse(std::string_view operation, const Call::Arguments &arguments) {
  const Sparse *matrix = nullptr;
  const Number *factor = nullptr;
  for (const auto &[name, term] : arguments) {
    matrix = term.sparse() != nullptr ? term.sparse() : matrix;
    factor = std::holds_alternative<Number>(term.value) ? &std::get<Number>(term.value) : factor;
  }
  if (matrix != nullptr && operation == "transpose") {
    return transpose(*matrix);
  }
  if (matrix != nullptr &&
      (operation == "negative" || (operation == "multiply" && factor != nullptr))) {
    return static_cast<float>(factor != nullptr ? factor->value : -1) * *matrix;
  }
  return std::nullopt;
}

// NOLINTBEGIN(misc-no-recursion): nesting is limited.
class Evaluator {
public:
  Evaluator(std::string_view source, const Context &gpu, const Bindings &bindings, Session &session)
      : source_(source), gpu_(gpu), bindings_(bindings), session_(session) {}

  [[nodiscard]] Term term(const Expression &expression) const {
    const std::string_view place = expression.place;
    switch (expression.kind) {
    case Kind::number:
      return {number_of(expression.number, place.find_first_of(".eE") == std::string_view::npos),
              place};
    case Kind::text: return {expression.word, place};
    case Kind::name: return named(expression);
    case Kind::call: return called(expression);
    case Kind::subscript: return subscripted(expression);
    default: break;
    }
    std::vector<Term> list;
    for (const Expression &item : expression.items) {
      list.push_back(term(item));
    }
    return {std::move(list), place};
  }

private:
  [[nodiscard]] Term named(const Expression &name) const {
    static const std::map<std::string, double> constants{
        {"pi", std::numbers::pi}, {"inf", INFINITY}, {"nan", NAN}};
    if (const auto bound = bindings_.find(name.word); bound != bindings_.end()) {
      return std::visit([&](const auto &value) { return Term{value, name.place}; }, bound->second);
    }
    if (const auto constant = constants.find(name.word); constant != constants.end()) {
      return {Number{constant->second, false}, name.place};
    }
    if (session_.fps() && (name.word == "time" || name.word == "frame")) {
      return {name.word == "time" ? Number{session_.time(), false}
                                  : Number{static_cast<double>(session_.frame()), true},
              name.place};
    }
    std::vector<std::string> known;
    for (const auto &binding : bindings_) {
      known.push_back(binding.first);
    }
    std::string help = suggestion(name.word, known);
    if (help.empty()) {
      help = name.word == "x" ? "; give a file after the expression"
                              : fmt::format("; give it as {}=FILE", name.word);
    }
    return {Term::Word{fmt::format("nothing is named '{}'{}", name.word, help)}, name.place};
  }

  template <class Work> [[nodiscard]] Term at(std::string_view place, Work work) const {
    try {
      return {work(), place};
    } catch (const graph::Unfit &) {
      throw;
    } catch (const Error &error) {
      throw Error(pointing_at(source_, place, error.what()));
    }
  }

  [[nodiscard]] Term called(const Expression &call) const {
    const Operation &operation = operation_named(call.word, call.place);
    Call::Arguments arguments;
    for (std::string &parameter : operation.match(call)) {
      arguments.emplace_back(std::move(parameter), term(call.items[arguments.size()]));
    }
    if (const std::optional<Number> number = on_the_host(operation.name, arguments)) {
      return {*number, call.place};
    }
    if (const std::optional<Sparse> matrix = staying_sparse(operation.name, arguments)) {
      return {*matrix, call.place};
    }
    return at(call.place,
              [&] { return operation.run(Call(gpu_, session_, std::move(arguments))); });
  }

  [[nodiscard]] Term subscripted(const Expression &expression) const {
    const Array x = term(expression.items[0]).array(gpu_);
    std::vector<Subscript> subscripts;
    for (const Expression &item : std::span(expression.items).subspan(1)) {
      const auto part = [&](std::size_t which) {
        const Expression &given = item.items[which];
        return given.kind == Kind::nothing ? std::nullopt : std::optional(term(given).integer());
      };
      subscripts.push_back(item.kind == Kind::range
                               ? Subscript(Slice{part(0), part(1), part(2).value_or(1)})
                               : Subscript(term(item).integer()));
    }
    return at(expression.place, [&] { return slice(x, subscripts); });
  }

  std::string_view source_;
  const Context &gpu_;
  const Bindings &bindings_;
  Session &session_;
};

template <class Work> auto showing_mistakes(std::string_view source, Work work) {
  try {
    return work();
  } catch (const Mistake &mistake) {
    throw UsageError(pointing_at(source, mistake.place, mistake.problem));
  }
}

} // namespace

Formula::Formula(std::string_view source) : source_(source), root_(parse(source)) {
  showing_mistakes(source, [&] { check(root_); });
}

void Formula::check(const Expression &expression) {
  for (const Expression &item : expression.items) {
    check(item);
  }
  if (expression.kind == Kind::name) {
    names_.insert(expression.word);
  } else if (expression.kind == Kind::call) {
    static_cast<void>(operation_named(expression.word, expression.place).match(expression));
  }
}
// NOLINTEND(misc-no-recursion)

Array Formula::evaluate(const Context &gpu, const Bindings &bindings, Session &session) const {
  return showing_mistakes(
      source_, [&] { return Evaluator(source_, gpu, bindings, session).term(root_).array(gpu); });
}

} // namespace gpgpu::cli
