#pragma once

#include "io/file.hpp"
#include "support/device.hpp"

#include <gpgpu/io.hpp>

#include <cstdlib>
#include <random>

#include <sys/wait.h>

namespace test {

namespace fs = std::filesystem;

/// A folder of its own for one test, in which it can run the program.
class Scratch {
public:
  struct Outcome {
    int status;
    std::string out;
    std::string err;
  };

  Scratch() { fs::create_directory(path_); }
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  [[nodiscard]] fs::path operator/(std::string_view name) const { return path_ / name; }
  [[nodiscard]] std::string text_of(std::string_view name) const {
    return std::string(gpgpu::io::as_text(gpgpu::io::read_file(path_ / name)));
  }
  void write(std::string_view name, std::string_view text) const {
    gpgpu::io::write_file(path_ / name, Bytes(text.begin(), text.end()));
  }

  /// `arguments` and `environment` are in the shell's syntax. There is never a display.
  [[nodiscard]] Outcome gpgpu(const std::string &arguments,
                              const std::string &environment = "") const {
    const std::string command = "cd '" + path_.string() +
                                "' && env -u DISPLAY -u WAYLAND_DISPLAY " + environment +
                                " '" GPGPU_PROGRAM "' " + arguments + " >.out 2>.err";
    const int status = std::system(command.c_str()); // NOLINT(concurrency-mt-unsafe)
    return {WEXITSTATUS(status), text_of(".out"), text_of(".err")};
  }

private:
  fs::path path_ =
      fs::temp_directory_path() / ("gpgpu test é " + std::to_string(std::random_device()()));
};

} // namespace test
