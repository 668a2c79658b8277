#pragma once

#include "cli/language/session.hpp"
#include "cli/language/syntax.hpp"

#include <gpgpu/sparse.hpp>

#include <map>
#include <set>
#include <variant>

namespace gpgpu::cli {

using Bindings = std::map<std::string, std::variant<Array, Sparse>>;

/// An expression whose syntax and calls have been checked, so that those mistakes need no device.
class Formula {
public:
  /// `source` must outlive it. Throws `UsageError`.
  explicit Formula(std::string_view source);

  [[nodiscard]] bool mentions(const std::string &name) const { return names_.contains(name); }
  /// A mistake in the expression is a `UsageError`; other errors show the call that they came from.
  [[nodiscard]] Array evaluate(const Context &gpu, const Bindings &bindings,
                               Session &session) const;
  [[nodiscard]] Array evaluate(const Context &gpu, const Bindings &bindings) const {
    Session session;
    return evaluate(gpu, bindings, session);
  }

private:
  void check(const Expression &expression);

  std::string_view source_;
  Expression root_;
  std::set<std::string> names_;
};

} // namespace gpgpu::cli
