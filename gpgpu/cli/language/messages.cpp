#include "cli/language/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace gpgpu::cli {
namespace {

/// Characters of UTF-8, which is near enough to columns.
std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

/// The letters to insert, drop, change or swap with a neighbour.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

} // namespace

std::string pointing_at(std::string_view source, std::string_view place, std::string_view problem) {
  const std::string_view before =
      source.substr(0, static_cast<std::size_t>(place.data() - source.data()));
  const std::size_t start = before.rfind('\n') + 1;
  std::string line(source.substr(start, source.find('\n', before.size()) - start));
  std::replace(line.begin(), line.end(), '\t', ' ');
  return fmt::format(
      "{}\n  {}\n  {}{}", problem, line, std::string(width_of(before.substr(start)), ' '),
      std::string(std::max<std::size_t>(width_of(place.substr(0, place.find('\n'))), 1), '^'));
}

std::string suggestion(std::string_view wrong, const std::vector<std::string> &candidates) {
  std::string_view nearest;
  std::size_t least = wrong.size() / 3 + 2;
  for (const std::string &candidate : candidates) {
    // "blur" is a slip for "gaussian_blur", however many letters it lacks.
    const bool is_part = wrong.size() > 3 && candidate.find(wrong) != std::string::npos;
    const std::size_t distance = is_part ? 1 : edit_distance(wrong, candidate);
    if (distance < least && distance < wrong.size()) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

} // namespace gpgpu::cli
