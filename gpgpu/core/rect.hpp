#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace gpgpu {

/// Lengths and positions are 64 bits wide on every platform.
using Count = std::int64_t;

/// The remainder that is never negative, for a positive divisor.
constexpr Count floor_mod(Count n, Count divisor) { return (n % divisor + divisor) % divisor; }
constexpr Count round_down(Count n, Count multiple) { return n - floor_mod(n, multiple); }
constexpr Count round_up(Count n, Count multiple) { return -round_down(-n, multiple); }
constexpr Count floor_div(Count n, Count divisor) { return round_down(n, divisor) / divisor; }
constexpr Count ceil_div(Count n, Count divisor) { return round_up(n, divisor) / divisor; }

/// The positions from `begin` up to, but without, `end`.
struct Range {
  Count begin = 0;
  Count end = 0;

  [[nodiscard]] constexpr Count size() const { return std::max<Count>(end - begin, 0); }
  [[nodiscard]] constexpr Count last() const { return end - 1; }
  [[nodiscard]] constexpr bool contains(Range other) const {
    return begin <= other.begin && other.end <= end;
  }
  [[nodiscard]] constexpr Range shifted(Count by) const { return {begin + by, end + by}; }
  [[nodiscard]] constexpr Range scaled(Count by) const { return {begin * by, end * by}; }
  /// The groups of `group` positions that this range touches.
  [[nodiscard]] constexpr Range in_groups_of(Count group) const {
    return {floor_div(begin, group), ceil_div(end, group)};
  }
  friend constexpr Range operator&(Range a, Range b) {
    return {std::max(a.begin, b.begin), std::min(a.end, b.end)};
  }
  friend bool operator==(Range, Range) = default;
};

/// The smallest range that holds both positions.
constexpr Range spanning(Count a, Count b) { return {std::min(a, b), std::max(a, b) + 1}; }

struct Point {
  Count x = 0;
  Count y = 0;
  friend bool operator==(Point, Point) = default;
};

struct Rect {
  Range x;
  Range y;

  [[nodiscard]] constexpr Point corner() const { return {x.begin, y.begin}; }
  [[nodiscard]] constexpr Point size() const { return {x.size(), y.size()}; }
  [[nodiscard]] constexpr Count area() const { return x.size() * y.size(); }
  [[nodiscard]] constexpr Rect relative_to(Point origin) const {
    return {x.shifted(-origin.x), y.shifted(-origin.y)};
  }
  [[nodiscard]] constexpr Rect scaled(Point by) const { return {x.scaled(by.x), y.scaled(by.y)}; }
  [[nodiscard]] constexpr Rect in_groups_of(Point group) const {
    return {x.in_groups_of(group.x), y.in_groups_of(group.y)};
  }
  friend constexpr Rect operator&(Rect a, Rect b) { return {a.x & b.x, a.y & b.y}; }
  friend bool operator==(Rect, Rect) = default;
};

constexpr Rect rect_of(Point size) { return {{0, size.x}, {0, size.y}}; }

/// The two halves of `piece` along one axis; the second is empty if that is only one block long.
inline std::array<Rect, 2> halves(Rect piece, Range Rect::*axis, Count block) {
  const Range whole = piece.*axis;
  const Count middle =
      std::min(whole.begin + round_up(ceil_div(whole.size(), 2), block), whole.end);
  std::array parts{piece, piece};
  (parts[0].*axis).end = middle;
  (parts[1].*axis).begin = middle;
  return parts;
}

/// Cuts `whole` into parts no larger than `part`, row by row.
inline std::vector<Rect> cut(Rect whole, Point part) {
  std::vector<Rect> parts;
  for (Count y = whole.y.begin; y < whole.y.end; y += part.y) {
    for (Count x = whole.x.begin; x < whole.x.end; x += part.x) {
      parts.push_back(Rect{{x, x + part.x}, {y, y + part.y}} & whole);
    }
  }
  return parts;
}

} // namespace gpgpu
