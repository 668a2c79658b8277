#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

namespace gpgpu {

/// Keeps the `capacity` values that were used last. One that a caller still holds outlives it.
template <class Value> class LruCache {
public:
  explicit LruCache(std::size_t capacity) : capacity_(capacity) {}

  template <class Make> std::shared_ptr<Value> get(const std::string &key, Make make) {
    if (const auto found = index_.find(key); found != index_.end()) {
      entries_.splice(entries_.begin(), entries_, found->second);
    } else {
      entries_.emplace_front(key, std::make_shared<Value>(make()));
      index_.emplace(entries_.front().first, entries_.begin());
      if (entries_.size() > capacity_) {
        index_.erase(entries_.back().first);
        entries_.pop_back();
      }
    }
    return entries_.front().second;
  }

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

private:
  using Entries = std::list<std::pair<const std::string, std::shared_ptr<Value>>>;

  std::size_t capacity_;
  Entries entries_;
  std::unordered_map<std::string_view, typename Entries::iterator> index_;
};

} // namespace gpgpu
