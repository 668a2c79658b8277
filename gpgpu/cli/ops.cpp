#include "cli/commands.hpp"
#include "cli/language/operation.hpp"

#include <fmt/format.h>

#include <utility>

namespace gpgpu::cli {

void list_operations(const std::string &name) {
  if (!name.empty()) {
    try {
      const Operation &operation = operation_named(name, name);
      fmt::print("{}\n  {}\n  gpgpu run '{}'\n", operation.signature(), operation.summary,
                 operation.example);
      return;
    } catch (const Mistake &mistake) {
      throw UsageError(mistake.problem);
    }
  }
  std::string_view group;
  for (const Operation &operation : operations()) {
    if (operation.group != group) {
      fmt::print("{}{}\n", std::exchange(group, operation.group).empty() ? "" : "\n",
                 operation.group);
    }
    fmt::print("  {:<26} {}\n  {:<26}   {}\n", operation.signature(), operation.summary, "",
               operation.example);
  }
}

std::string operations_reference() {
  std::string text = "# Operations\n\n"
                     "Each has the same name in C++ and in [expressions](expressions.md). `gpgpu "
                     "ops --markdown` writes\n"
                     "this page, and `gpgpu run` runs each example as it stands.\n";
  std::string_view group;
  for (const Operation &operation : operations()) {
    if (std::exchange(group, operation.group) != operation.group) {
      text += fmt::format(
          "\n## {}\n\n| Operation | Meaning | Example | Gives |\n|---|---|---|---|\n", group);
    }
    text += fmt::format("| `{}` | {} | `{}` | {} |\n", operation.signature(), operation.summary,
                        operation.example, operation.answer);
  }
  return text;
}

} // namespace gpgpu::cli
