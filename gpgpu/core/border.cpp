#include "core/border.hpp"

#include <array>

namespace gpgpu {
namespace {

Range reflected(Range wanted, Count length) {
  const Count last = length - 1;
  if (last == 0) {
    return {0, 1};
  }
  const auto fold = [last](Count at) { return last - std::abs(floor_mod(at, 2 * last) - last); };
  const auto passes = [&](Count turn) {
    return round_up(wanted.begin - turn, 2 * last) + turn < wanted.end;
  };
  const Range ends = spanning(fold(wanted.begin), fold(wanted.last()));
  return {passes(0) ? 0 : ends.begin, passes(last) ? length : ends.end};
}

} // namespace

Range touched(Range wanted, Count length, Border border) {
  if (border == Border::reflect) {
    return reflected(wanted, length);
  }
  if (border == Border::wrap) {
    const Range shifted = wanted.shifted(-round_down(wanted.begin, length));
    return shifted.end <= length ? shifted : Range{0, length};
  }
  return spanning(std::clamp<Count>(wanted.begin, 0, length - 1),
                  std::clamp<Count>(wanted.last(), 0, length - 1));
}

std::string_view name_of(Border border) {
  constexpr std::array names{"edge", "zero", "reflect", "wrap"};
  return names.at(static_cast<std::size_t>(border));
}

} // namespace gpgpu
