#pragma once

#include <gpgpu/error.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace gpgpu::cli {

/// A wrong call of the program, as opposed to work that failed.
class UsageError : public Error {
public:
  using Error::Error;
};

struct Expression {
  enum class Kind {
    number,
    text,
    name,
    list,
    call,      ///< Of the operation `word`; operators and pipes are calls too.
    subscript, ///< The first item, at the others.
    range,     ///< `start:stop:step`, always with three items.
    nothing,   ///< A part of a range that is left out.
  };

  Kind kind = Kind::nothing;
  /// Where it stands in the source.
  std::string_view place{};
  std::string word{};
  double number = 0;
  std::vector<Expression> items{};
  /// The `name=` in front of an argument, or empty.
  std::string_view keyword{};
};

/// The result points into `source`. Throws `UsageError`.
Expression parse(std::string_view source);

/// Whether `text` is a name in the language.
bool is_name(std::string_view text);

/// `problem`, then the line of `source` with carets under `place`.
std::string pointing_at(std::string_view source, std::string_view place, std::string_view problem);

/// "; did you mean 'sqrt'?", or nothing if no candidate is near.
std::string suggestion(std::string_view wrong, const std::vector<std::string> &candidates);

} // namespace gpgpu::cli
