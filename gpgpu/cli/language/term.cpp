#include "cli/language/term.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace gpgpu::cli {
namespace {

using List = std::vector<Term>;

constexpr double largest_integer = 1e15;

} // namespace

void Term::expected(std::string_view kind) const {
  const auto *word = std::get_if<Word>(&value);
  throw Mistake{place, word != nullptr ? word->problem : fmt::format("expected {}", kind)};
}

// NOLINTNEXTLINE(misc-no-recursion): nesting is limited.
void Term::flatten(std::span<const std::int64_t> lengths, std::vector<float> &values) const {
  const auto *list = std::get_if<List>(&value);
  if (list == nullptr ? !lengths.empty() : lengths.empty() || lengths[0] != std::ssize(*list)) {
    expected("the same length as the rows before");
  }
  if (list == nullptr) {
    values.push_back(static_cast<float>(number()));
    return;
  }
  for (const Term &item : *list) {
    item.flatten(lengths.subspan(1), values);
  }
}

Array Term::array(const Context &gpu) const {
  if (const auto *held = std::get_if<Array>(&value)) {
    return *held;
  }
  if (sparse() != nullptr) {
    return sparse()->to_dense();
  }
  if (!std::holds_alternative<Number>(value) && !std::holds_alternative<List>(value)) {
    expected("an array or a number");
  }
  std::vector<std::int64_t> lengths;
  for (const auto *list = std::get_if<List>(&value); list != nullptr;
       list = list->empty() ? nullptr : std::get_if<List>(&list->front().value)) {
    lengths.push_back(std::ssize(*list));
  }
  std::vector<float> values;
  flatten(lengths, values);
  return lengths.empty() ? gpu.full({}, values[0]) : gpu.array(Shape(lengths), values);
}

std::vector<Array> Term::arrays(const Context &gpu) const {
  const auto *list = std::get_if<List>(&value);
  if (list == nullptr || list->empty()) {
    expected("a list of arrays, such as [a, b]");
  }
  std::vector<Array> items;
  for (const Term &item : *list) {
    items.push_back(item.array(gpu));
  }
  return items;
}

Operand Term::operand(const Context &gpu) const {
  const auto *plain = std::get_if<Number>(&value);
  if (plain == nullptr) {
    return array(gpu);
  }
  return plain->is_integer ? Operand(integer()) : Operand(plain->value);
}

double Term::number() const {
  if (const auto *plain = std::get_if<Number>(&value)) {
    return plain->value;
  }
  const auto *held = std::get_if<Array>(&value);
  if (held == nullptr || held->size() != 1 || held->is_complex()) {
    expected("a number");
  }
  return held->item();
}

std::int64_t Term::integer() const {
  const double given = number();
  if (given != std::floor(given) || std::abs(given) > largest_integer) {
    expected(fmt::format("a whole number, got {}", given));
  }
  return static_cast<std::int64_t>(given);
}

std::vector<std::int64_t> Term::integers() const {
  const auto *list = std::get_if<List>(&value);
  std::vector<std::int64_t> numbers;
  for (const Term &item : list != nullptr ? *list : List{*this}) {
    numbers.push_back(item.integer());
  }
  return numbers;
}

std::string Term::text() const {
  const auto *quoted = std::get_if<std::string>(&value);
  if (quoted == nullptr) {
    throw Mistake{place, "expected text in quotes"};
  }
  return *quoted;
}

std::size_t Term::choice(const std::vector<std::string> &names) const {
  const auto *quoted = std::get_if<std::string>(&value);
  const auto found = std::find(names.begin(), names.end(), quoted != nullptr ? *quoted : place);
  if (found == names.end()) {
    throw Mistake{place, fmt::format("expected one of {}", fmt::join(names, ", "))};
  }
  return static_cast<std::size_t>(found - names.begin());
}

} // namespace gpgpu::cli
