#include "cli/language/operation.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gpgpu::cli {
namespace {

struct Parameters {
  std::vector<std::string> names;
  std::size_t required = 0;
  std::size_t positional = 0;
  bool takes_any = false;
};

Parameters parameters_in(std::string_view list) {
  Parameters parameters;
  bool by_name_only = false;
  while (!list.empty()) {
    const std::string_view each = list.substr(0, list.find(','));
    list.remove_prefix(std::min(each.size() + 2, list.size()));
    by_name_only = by_name_only || each == "*";
    parameters.takes_any = parameters.takes_any || each == "...";
    if (const std::string_view name = each.substr(0, each.find('=')); is_name(name)) {
      parameters.names.emplace_back(name);
      parameters.required += name == each ? 1 : 0;
      parameters.positional += by_name_only ? 0 : 1;
    }
  }
  return parameters;
}

bool has(const std::vector<std::string> &names, std::string_view name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string too_many(const Operation &operation) {
  if (operation.name == "min" || operation.name == "max") {
    return fmt::format("{0} takes its axis by name, as in {0}(x, axis=0); to compare with a "
                       "number, use {0}imum(x, 0)",
                       operation.name);
  }
  return fmt::format("too many arguments without a name for {}", operation.signature());
}

} // namespace

std::string Operation::signature() const { return fmt::format("{}({})", name, parameters); }

std::vector<std::string> Operation::match(const Expression &call) const {
  const Parameters wanted = parameters_in(parameters);
  std::vector<std::string> given;
  bool has_named = false;
  for (const Expression &argument : call.items) {
    const std::string_view keyword = argument.keyword;
    if (keyword.empty() && (has_named || given.size() >= wanted.positional)) {
      throw Mistake{argument.place, has_named ? "an argument without a name follows one with a name"
                                              : too_many(*this)};
    }
    if (has(given, keyword)) {
      throw Mistake{keyword, fmt::format("'{}' is given twice", keyword)};
    }
    if (!keyword.empty() && !wanted.takes_any && !has(wanted.names, keyword)) {
      throw Mistake{keyword, fmt::format("{} has no parameter '{}'{}", signature(), keyword,
                                         suggestion(keyword, wanted.names))};
    }
    has_named = !keyword.empty();
    given.emplace_back(has_named ? keyword : wanted.names[given.size()]);
  }
  for (std::size_t at = 0; at < wanted.required; ++at) {
    if (!has(given, wanted.names[at])) {
      throw Mistake{call.place, fmt::format("{} needs '{}'", signature(), wanted.names[at])};
    }
  }
  return given;
}

const Operation &operation_named(std::string_view name, std::string_view place) {
  std::vector<std::string> names;
  for (const Operation &operation : operations()) {
    if (operation.name == name) {
      return operation;
    }
    names.emplace_back(operation.name);
  }
  const std::string nearest = suggestion(name, names);
  throw Mistake{place, fmt::format("there is no operation '{}'{}", name,
                                   nearest.empty() ? "; 'gpgpu ops' lists them" : nearest)};
}

const Term *Call::find(std::string_view name) const {
  const auto found = std::find_if(arguments_.begin(), arguments_.end(),
                                  [&](const auto &argument) { return argument.first == name; });
  return found == arguments_.end() ? nullptr : &found->second;
}

std::optional<int> Call::small_integer(std::string_view name) const {
  const Term *term = find(name);
  if (term == nullptr) {
    return std::nullopt;
  }
  const std::int64_t value = term->integer();
  if (value != static_cast<int>(value)) {
    throw Mistake{term->place, "this number is too large"};
  }
  return static_cast<int>(value);
}

} // namespace gpgpu::cli
