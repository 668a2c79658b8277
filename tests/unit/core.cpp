#include "core/border.hpp"
#include "core/lru_cache.hpp"
#include "core/options.hpp"
#include "support/catch.hpp"
#include "support/host.hpp"

using namespace gpgpu;

TEST_CASE("a shape checks its lengths") {
  CHECK(Shape{2, 3}.size() == 6);
  CHECK(Shape{}.size() == 1);
  CHECK(to_string(Shape{5}) == "(5,)");
  CHECK_REFUSED("no negative length", Shape{2, -1});
  CHECK_REFUSED("at most 3 axes", Shape{1, 2, 3, 4});
  CHECK_REFUSED("at most 2000000000 elements", Shape{0, 1LL << 40, 1LL << 40});
}

TEST_CASE("a footprint holds every position that a border rule reads") {
  const Border border = GENERATE(Border::edge, Border::reflect, Border::wrap);
  const Count length = GENERATE(1, 2, 5);
  for (Count begin = -12; begin < 12; ++begin) {
    Range needed =
        spanning(test::bordered(begin, length, border), test::bordered(begin, length, border));
    for (Count last = begin; last < 12; ++last) {
      const Count at = test::bordered(last, length, border);
      needed = {std::min(needed.begin, at), std::max(needed.end, at + 1)};
      REQUIRE(touched({begin, last + 1}, length, border) == needed);
    }
  }
}

TEST_CASE("the cache drops what was used longest ago") {
  LruCache<int> cache(2);
  int made = 0;
  const auto get = [&](const char *key) { return *cache.get(key, [&] { return ++made; }); };
  CHECK(std::vector{get("a"), get("b"), get("a"), get("c"), get("a"), get("b")} ==
        std::vector{1, 2, 1, 3, 1, 4});
}

TEST_CASE("options are checked") {
  CHECK(parse_amount("64M", "memory") == 64 << 20);
  CHECK_REFUSED("got '6.4M'", parse_amount("6.4M", "memory"));
  CHECK_REFUSED("at least 16, got 8", completed({.max_texture = 8}));
  CHECK_REFUSED("gl33, gl21, gles2", limits_of({.profile = "gl5"}));
}
