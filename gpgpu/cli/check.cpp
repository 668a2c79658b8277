#include "cli/commands.hpp"
#include "cli/known_answers.hpp"
#include "core/fail.hpp"

#include <algorithm>

namespace gpgpu::cli {

void check(Options options) {
  options.fallback = false;
  const Context gpu(options);
  describe(gpu.info());
  std::vector<std::string> reasons;
  int wrong = 0;
  const auto cell = [&](const std::optional<Verdict> &verdict, std::string_view unit) {
    if (!verdict) {
      return std::string("-");
    }
    wrong += verdict->kind == Verdict::Kind::wrong ? 1 : 0;
    if (verdict->reason.empty()) {
      return fmt::format("{}, {:.2g}{} off",
                         verdict->kind == Verdict::Kind::right ? "right" : "WRONG", verdict->error,
                         unit);
    }
    auto known = std::find(reasons.begin(), reasons.end(), verdict->reason);
    known = known == reasons.end() ? reasons.insert(known, verdict->reason) : known;
    return fmt::format("{} ({})", verdict->kind == Verdict::Kind::refused ? "refused" : "FAILED",
                       known - reasons.begin() + 1);
  };
  constexpr std::string_view row = "{:<19}{:<24}{}\n";
  fmt::print("\n");
  fmt::print(row, "Operation", "On floats", "On 8-bit pictures");
  for (const Checked &checked : check_known_answers(gpu)) {
    const std::string on_floats = cell(checked.on_floats, "");
    fmt::print(row, checked.name, on_floats, cell(checked.on_pictures, " levels"));
  }
  for (std::size_t number = 0; number < reasons.size(); ++number) {
    fmt::print("{}({}) {}\n", number == 0 ? "\n" : "", number + 1, reasons[number]);
  }
  if (wrong > 0) {
    fail("{} answer(s) are wrong on this device; please report the table", wrong);
  }
}

} // namespace gpgpu::cli
