#include "cli/language/session.hpp"

#include <algorithm>
#include <utility>

namespace gpgpu::cli {

namespace fs = std::filesystem;

void Session::begin(std::int64_t frame) {
  frame_ = fps_ ? frame : 0;
  for (auto &[place, shader] : shaders_) {
    if (frame_ == 0) {
      shader.restart();
    }
  }
}

Shader &Session::shader(const Context &gpu, std::string_view place, const fs::path &file) {
  watch(file);
  watch(fs::path(file).replace_extension(".vs"));
  return shaders_.try_emplace(place.data(), gpu, file).first->second;
}

bool Session::has_moving_shaders() const {
  return std::any_of(shaders_.begin(), shaders_.end(),
                     [](const auto &entry) { return entry.second.moves(); });
}

Session::Stamp Session::stamp_of(const fs::path &file) {
  std::error_code absent;
  return {fs::last_write_time(file, absent), fs::file_size(file, absent)};
}

void Session::watch(const fs::path &file) {
  if (!stamps_.contains(file)) {
    stamps_[file] = stamp_of(file);
  }
}

bool Session::notice_changes() {
  bool has_changed = false;
  for (auto &[file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    has_changed = std::exchange(stamp, now) != now || has_changed;
  }
  if (has_changed) {
    shaders_.clear();
  }
  return has_changed;
}

} // namespace gpgpu::cli
