#pragma once

#include "gl/device.hpp"
#include "gl/texture.hpp"

#include <cstddef>
#include <list>
#include <memory>
#include <vector>

namespace gpgpu::storage {

/// A texture that returns to its pool when the last holder lets go.
using Lease = std::shared_ptr<gl::Texture>;

class Tile;

/// Owns the device's textures and keeps them within its memory: first by dropping idle ones, then
/// by sending the tiles that were used longest ago to the host. It outlives its leases and tiles.
class Pool {
public:
  explicit Pool(gl::Device &device) : device_(device) {}

  [[nodiscard]] gl::Device &device() const { return device_; }
  /// A texture with undefined contents.
  Lease take(const gl::TextureSpec &spec);
  void trim();
  [[nodiscard]] const Capabilities &capabilities() const { return device_.capabilities(); }

private:
  friend Tile;

  std::unique_ptr<gl::Texture> allocate(const gl::TextureSpec &spec);
  void give_back(std::unique_ptr<gl::Texture> texture);
  void drop_oldest_idle();
  /// False when everything that is left is in use.
  bool free_something();

  gl::Device &device_;
  std::list<std::unique_ptr<gl::Texture>> idle_; ///< Oldest first, as are the tiles.
  Count idle_bytes_ = 0;
  std::list<Tile *> resident_;
};

/// The contents of one texture, which may wait on the host while nobody holds its lease.
class Tile {
public:
  Tile(Pool &pool, const gl::TextureSpec &spec) : pool_(pool), spec_(spec) {}
  Tile(const Tile &) = delete;
  Tile &operator=(const Tile &) = delete;
  ~Tile();

  /// Brings the contents to the device, if they are not there.
  Lease texture();

private:
  friend Pool;

  void park();

  Pool &pool_;
  gl::TextureSpec spec_;
  Lease texture_;
  std::list<Tile *>::iterator entry_;
  std::vector<std::byte> parked_;
};

} // namespace gpgpu::storage
