#pragma once

#include <gpgpu/context.hpp>
#include <gpgpu/sparse.hpp>

#include <string>
#include <variant>
#include <vector>

namespace gpgpu::cli {

/// A mistake at one place in an expression. The evaluator shows the place.
struct Mistake {
  std::string_view place;
  std::string problem;
};

/// The value of a part of an expression. Each reader throws a `Mistake` if it is of another kind.
struct Term { // NOLINT(misc-no-recursion): a list copies its items.
  /// A name with nothing bound to it, which can still be a choice, as in `border=wrap`.
  struct Word {
    std::string problem;
  };
  /// Written without a point or an exponent, and so an `int` in a kernel.
  struct Number {
    double value;
    bool is_integer;
  };

  std::variant<Number, std::string, Word, std::vector<Term>, Array, Sparse> value;
  std::string_view place;

  [[nodiscard]] Array array(const Context &gpu) const;
  /// The items of a list.
  [[nodiscard]] std::vector<Array> arrays(const Context &gpu) const;
  /// Null unless it is a sparse matrix, which `array` makes dense.
  [[nodiscard]] const Sparse *sparse() const { return std::get_if<Sparse>(&value); }
  /// Numbers stay on the host.
  [[nodiscard]] Operand operand(const Context &gpu) const;
  /// Reads back an array of one element.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::vector<std::int64_t> integers() const;
  [[nodiscard]] std::string text() const;
  /// Which of `names` it is, with or without quotes.
  [[nodiscard]] std::size_t choice(const std::vector<std::string> &names) const;

private:
  [[noreturn]] void expected(std::string_view kind) const;
  void flatten(std::span<const std::int64_t> lengths, std::vector<float> &values) const;
};

} // namespace gpgpu::cli
