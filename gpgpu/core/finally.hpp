#pragma once

#include <utility>

namespace gpgpu {

/// Does its work when it goes out of scope, however that happens.
template <class Work> class Finally {
public:
  explicit Finally(Work work) : work_(std::move(work)) {}
  Finally(const Finally &) = delete;
  Finally &operator=(const Finally &) = delete;
  ~Finally() { work_(); }

private:
  Work work_;
};

} // namespace gpgpu
