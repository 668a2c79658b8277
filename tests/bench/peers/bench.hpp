// Shared by the C++ contestants: load inputs from data/, time, and write results to out/.
#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

namespace peers {

template <class T> std::vector<T> load(const std::string &name) {
  const std::string path = "data/" + name;
  std::vector<T> values(std::filesystem::file_size(path) / sizeof(T));
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.read(reinterpret_cast<char *>(values.data()), values.size() * sizeof(T));
  return values;
}

// One warm-up, then 11 samples, or 5 when the first takes over 200 ms.
template <class Work> double median_ms(Work work) {
  using Clock = std::chrono::steady_clock;
  work();
  std::vector<double> times;
  while (times.size() < (!times.empty() && times[0] > 200 ? 5U : 11U)) {
    const auto start = Clock::now();
    work();
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

// `id` is PEER.WORKLOAD, and the times are in milliseconds.
template <class T>
void save(const std::string &id, const std::string &renderer, double resident, double roundtrip,
          const std::vector<T> &result) {
  std::ofstream("out/" + id + (sizeof(T) == 1 ? ".u8" : ".f32"), std::ios::binary)
      .write(reinterpret_cast<const char *>(result.data()), result.size() * sizeof(T));
  std::ofstream("out/" + id + ".json")
      << R"({"resident":)" << resident << R"(,"roundtrip":)" << roundtrip << R"(,"renderer":)"
      << std::quoted(renderer) << '}';
  std::cout << id << ' ' << resident << " / " << roundtrip << " ms\n";
}

} // namespace peers
