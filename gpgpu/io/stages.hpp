#pragma once

#include "io/formats.hpp"

/// Loading and saving in stages, so that other threads can decode and encode while the device
/// works. Errors name the file.
namespace gpgpu::io {

using Contents = std::variant<Picture, Numbers, Entries>;
using Loaded = std::variant<Array, Sparse>;

/// On any thread.
Contents read_contents(const std::filesystem::path &path, const LoadOptions &options);
Loaded upload(const Context &gpu, const std::filesystem::path &path, Contents contents);

/// A result on its way to a file.
class Saving {
public:
  /// Starts the device's work.
  Saving(std::filesystem::path path, const Array &x, const SaveOptions &options);

  [[nodiscard]] const SaveReport &report() const { return report_; }
  /// Waits for the device, and lets go of the array.
  void download();
  /// These two come after that, on any thread.
  [[nodiscard]] Bytes encode() const;
  void write(ByteView file) const;

private:
  std::filesystem::path path_;
  const Writer &writer_;
  int depth_ = 0;
  int quality_;
  SaveReport report_;
  Array array_;
  Contents contents_;
};

/// What `x` looks like. Plain numbers are taken to run from 0 to 1.
Array picture_of(const Array &x);

/// A picture with alpha as it looks on white. Throws at 2 or 4 plain channels.
Array opaque(const Array &picture);

} // namespace gpgpu::io
