#pragma once

#include "measure.hpp"

namespace bench {

/// Collects the costs that should stay within a limit of some other cost.
class Cliffs {
public:
  /// Comes after the large size of the same workload and profile, and `gl33` before the others.
  void note(const std::string &profile, const Workload &workload, const Size &size,
            const Times &times);
  /// Tiling, a tiny round trip, and starting the program.
  void measure_the_rest(const std::filesystem::path &folder);
  void print() const;

private:
  struct Rule {
    double limit = 0;
    std::vector<std::pair<double, std::string>> ratios{};
  };

  void add(const std::string &rule, double limit, double ratio, const std::string &where);

  std::map<std::string, Rule> rules_;
  std::map<std::pair<std::string, std::string>, std::pair<double, std::int64_t>> large_;
};

} // namespace bench
