#include "cli/run/interruptions.hpp"

#include <csignal>

namespace gpgpu::cli {
namespace {

/// Tells the watcher that its work is over.
constexpr int dismissal = SIGUSR2;

sigset_t watched() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, dismissal}) {
    // One that is ignored, as under nohup, stays so.
    if (struct sigaction now{}; signal == dismissal || (sigaction(signal, nullptr, &now) == 0 &&
                                                        now.sa_handler != SIG_IGN)) {
      sigaddset(&signals, signal);
    }
  }
  return signals;
}

} // namespace

Interruptions::Interruptions() {
  std::signal(SIGXFSZ, SIG_IGN); // A file over the user's limit then fails as on a full disk.
  const sigset_t signals = watched();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  watcher_ = std::thread([this, signals] {
    if (int signal = 0; sigwait(&signals, &signal) == 0 && signal != dismissal) {
      const auto between_writes = postpone();
      pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
      std::raise(signal);
    }
  });
}

Interruptions::~Interruptions() {
  pthread_kill(watcher_.native_handle(), dismissal);
  watcher_.join();
}

} // namespace gpgpu::cli
