#include "cli/run/progress.hpp"

#include "cli/language/syntax.hpp"
#include "io/words.hpp"

#include <cmath>
#include <cstdio>

#include <unistd.h>

namespace gpgpu::cli {

Progress::Progress(std::optional<std::size_t> results, bool shows_bar, Failure failure)
    : results_(results.value_or(0)),
      shows_bar_(results_ > 1 && shows_bar && failure != Failure::is_kept &&
                 isatty(STDERR_FILENO) != 0),
      failure_(failure) {}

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
    if (failure_ == Failure::ends_all) {
      throw;
    }
    const std::string_view message = error.what();
    failures_.push_back(message.starts_with(name) ? std::string(message)
                                                  : fmt::format("{}: {}", name, message));
    if (failure_ == Failure::is_said) {
      say(failures_.back());
    }
    done_ += name.empty() ? 0 : 1; // An input that fails has no output to count.
  }
}

void Progress::advance() {
  constexpr std::size_t width = 20;
  ++done_;
  if (!shows_bar_) {
    return;
  }
  const std::size_t total = std::max(results_, done_);
  const double each = watch_.elapsed().count() / static_cast<double>(done_);
  const auto left = std::llround(each * static_cast<double>(total - done_));
  fmt::print(stderr, "\r\033[K[{:<{}}] {} of {}, {}:{:02} left",
             std::string(width * done_ / total, '#'), width, done_, total, left / 60, left % 60);
}

void Progress::say(std::string_view message) {
  clear_bar();
  fmt::print(stderr, "gpgpu: {}\n", io::printable(message));
}

} // namespace gpgpu::cli
