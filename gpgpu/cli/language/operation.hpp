#pragma once

#include "cli/language/session.hpp"
#include "cli/language/syntax.hpp"
#include "cli/language/term.hpp"

#include <functional>

namespace gpgpu::cli {

class Call;

/// One row of the table from which the language, `gpgpu ops` and the reference are made.
struct Operation {
  std::string_view group;
  std::string_view name;
  /// As in Python: `name=default` may be left out, those after `*` are given by name only, and
  /// `...` takes any other names. A default is only shown; `run` supplies it.
  std::string_view parameters;
  std::string summary;
  /// Runs by itself. `gpgpu check` expects the answer, whose rows end in semicolons.
  std::string example;
  std::string_view answer;
  std::function<Array(const Call &)> run;

  [[nodiscard]] std::string signature() const;
  /// The parameter that each argument of `call` is for. Throws a `Mistake` if they do not fit.
  [[nodiscard]] std::vector<std::string> match(const Expression &call) const;
};

const std::vector<Operation> &operations();
/// Throws a `Mistake` at `place` that suggests the nearest name.
const Operation &operation_named(std::string_view name, std::string_view place);

/// The arguments of one call, by the names of their parameters.
class Call {
public:
  using Arguments = std::vector<std::pair<std::string, Term>>;

  Call(const Context &gpu, Session &session, Arguments arguments)
      : gpu_(gpu), session_(session), arguments_(std::move(arguments)) {}

  [[nodiscard]] const Context &gpu() const { return gpu_; }
  [[nodiscard]] Session &session() const { return session_; }
  [[nodiscard]] const Arguments &all() const { return arguments_; }
  /// Null if it was left out.
  [[nodiscard]] const Term *find(std::string_view name) const;
  [[nodiscard]] const Term &operator[](std::string_view name) const { return *find(name); }
  [[nodiscard]] Array array(std::string_view name) const { return (*this)[name].array(gpu_); }
  [[nodiscard]] float real(std::string_view name, float otherwise = 0) const {
    return find(name) != nullptr ? static_cast<float>(find(name)->number()) : otherwise;
  }
  /// Nothing if it was left out.
  [[nodiscard]] std::optional<int> small_integer(std::string_view name) const;

private:
  const Context &gpu_;
  Session &session_;
  Arguments arguments_;
};

} // namespace gpgpu::cli
