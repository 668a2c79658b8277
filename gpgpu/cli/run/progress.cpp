#include "cli/run/progress.hpp"

#include "cli/language/syntax.hpp"
#include "io/words.hpp"

#include <cmath>
#include <cstdio>

#include <unistd.h>

namespace gpgpu::cli {

Progress::Progress(std::optional<std::size_t> files, bool shows_bar, bool stand_alone)
    : files_(files > 1 ? files : std::nullopt),
      shows_bar_(files_ && shows_bar && isatty(STDERR_FILENO) != 0),
      goes_on_(files_ && stand_alone) {}

Progress::~Progress() { clear_bar(); }

void Progress::clear_bar() const {
  if (shows_bar_) {
    std::fputs("\r\033[K", stderr);
  }
}

void Progress::attempt(const std::function<void()> &work, std::string_view name) {
  try {
    work();
  } catch (const UsageError &) {
    throw;
  } catch (const Error &error) {
    if (!goes_on_) {
      throw;
    }
    const std::string_view message = error.what();
    say(message.starts_with(name) ? message : fmt::format("{}: {}", name, message));
    ++failed_;
    done_ += name.empty() ? 0 : 1; // An input that fails has no output to count.
  }
}

void Progress::advance() {
  constexpr std::size_t width = 20;
  ++done_;
  if (!shows_bar_) {
    return;
  }
  const std::size_t total = std::max(*files_, done_);
  const double each =
      std::chrono::duration<double>(Clock::now() - start_).count() / static_cast<double>(done_);
  const auto left = std::llround(each * static_cast<double>(total - done_));
  fmt::print(stderr, "\r\033[K[{:<{}}] {} of {}, {}:{:02} left",
             std::string(width * done_ / total, '#'), width, done_, total, left / 60, left % 60);
}

void Progress::say(std::string_view message) {
  clear_bar();
  fmt::print(stderr, "gpgpu: {}\n", io::printable(message));
}

void Progress::throw_if_any_failed(std::string_view consequence) const {
  if (failed_ > 0) {
    fail("{} of {} files failed{}", failed_, files_.value_or(1), consequence);
  }
}

} // namespace gpgpu::cli
