// Fragments cannot talk to each other, so work that needs every element takes several passes.
#include "support/lesson.hpp"

#include <algorithm>
#include <numeric>

using namespace gpgpu;
using Passes = std::vector<Array>; // The input, then the result of each pass.
constexpr int n = 64;

// Each pass adds pairs, and is half as long: log n passes.
Passes reduce(Array x) {
  Passes passes{x};
  while (x.size() > 1) {
    x = kernel("return x(2 * i) + x(2 * i + 1);", {x.size() / 2}, {{"x", x}});
    passes.push_back(x);
  }
  return passes;
}

// Each pass adds an element from twice as far left as the last, or 0 if none: log n passes.
Passes scan(Array x) {
  Passes passes{x};
  for (int gap = 1; gap < n; gap *= 2) {
    x = kernel("return x(i) + x(i - gap);", {n}, {{"x", x}, {"gap", gap}});
    passes.push_back(x);
  }
  return passes;
}

// A rising and a falling run merge into one of twice the length. Nothing can swap, so both
// partners compare, and each keeps its own half of the answer: log n (log n + 1) / 2 passes.
Passes bitonic_sort(Array x) {
  Passes passes{x};
  for (int run = 2; run <= n; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      x = kernel(R"(
        bool rising = i / run == i / (2 * run) * 2;
        bool first = i / gap == i / (2 * gap) * 2;
        float partner = x(first ? i + gap : i - gap);
        return first == rising ? min(x(i), partner) : max(x(i), partner);)",
                 {n}, {{"x", x}, {"run", run}, {"gap", gap}});
      passes.push_back(x);
    }
  }
  return passes;
}

// A row for each pass, as a share of its largest element, and an empty row below.
Array picture(const Passes &passes) {
  std::vector<Array> rows;
  for (const Array &x : passes) {
    rows.push_back(pad(x / max(x), {{0, n - x.size()}}));
  }
  const Array shares = pad(stack(rows), {{0, 1}, {0, 0}}).eval();
  return where(shares > 0, heat_map(shares, 0, 1), 1);
}

void teach(Lesson &lesson) {
  const Array x = ceil(99 * lesson.gpu().uniform({n})).eval();
  const Passes sums = reduce(x);
  const Passes running = scan(x);
  const Passes sorted = bitonic_sort(x);

  std::vector<float> host = x.to_vector();
  std::vector<float> partial(n);
  std::partial_sum(host.begin(), host.end(), partial.begin());
  std::sort(host.begin(), host.end());
  lesson.check_near("sum", sums.back().item(), partial.back(), 0);
  lesson.check_near("scan", running.back().to_vector(), partial, 0);
  lesson.check_near("sort", sorted.back().to_vector(), host, 0);

  const Array all = concatenate({picture(sums), picture(running), picture(sorted)});
  show("04_reduce_scan_sort.png", resize(all, {.scale = 10, .filter = Filter::nearest}));
}
