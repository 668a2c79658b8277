#pragma once

#include "support/device.hpp"
#include "support/folder.hpp"

#include <gpgpu/io.hpp>

#include <cstdlib>

#include <sys/wait.h>

namespace test {

/// A folder in which a test can run the program.
class Scratch : public Folder {
public:
  struct Outcome {
    int status;
    std::string out;
    std::string err;
  };

  /// `arguments` and `environment` are in the shell's syntax. There is never a display.
  [[nodiscard]] Outcome gpgpu(const std::string &arguments,
                              const std::string &environment = "") const {
    const std::string command = "cd '" + (*this / "").string() +
                                "' && env -u DISPLAY -u WAYLAND_DISPLAY " + environment +
                                " '" GPGPU_PROGRAM "' " + arguments + " >.out 2>.err";
    const int status = std::system(command.c_str()); // NOLINT(concurrency-mt-unsafe)
    return {WEXITSTATUS(status), text_of(".out"), text_of(".err")};
  }
};

} // namespace test
