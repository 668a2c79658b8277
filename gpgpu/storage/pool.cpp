#include "storage/pool.hpp"

#include "gl/errors.hpp"

#include <algorithm>

namespace gpgpu::storage {
namespace {

constexpr Count most_idle_bytes = Count{256} << 20;
/// Beyond this, idle textures would add to a peak that matters more than the time that they save.
constexpr Count most_bytes_with_idle = Count{1} << 30;
constexpr std::size_t most_idle_textures = 128;

} // namespace

Lease Pool::take(const gl::TextureSpec &spec) {
  // The newest is the likeliest to be in a cache still.
  const auto found = std::find_if(idle_.rbegin(), idle_.rend(),
                                  [&](const auto &idle) { return idle->spec() == spec; });
  std::unique_ptr<gl::Texture> texture;
  if (found == idle_.rend()) {
    texture = allocate(spec);
  } else {
    texture = std::move(*found);
    idle_.erase(std::next(found).base());
    idle_bytes_ -= spec.bytes();
  }
  return {texture.release(),
          [this](gl::Texture *used) { give_back(std::unique_ptr<gl::Texture>(used)); }};
}

std::unique_ptr<gl::Texture> Pool::allocate(const gl::TextureSpec &spec) {
  Counters &counters = device_.counters();
  if (counters.texture_bytes + spec.bytes() > most_bytes_with_idle) {
    trim();
    device_.finish(); // A driver frees a texture only after the draws that use it.
  }
  while (spec.bytes() > capabilities().memory - counters.texture_bytes && free_something()) {
  }
  for (;;) {
    try {
      auto texture = std::make_unique<gl::Texture>(device_, spec);
      ++counters.live_textures;
      counters.texture_bytes += spec.bytes();
      return texture;
    } catch (const gl::OutOfMemory &) {
      if (!free_something()) {
        throw;
      }
    }
  }
}

void Pool::give_back(std::unique_ptr<gl::Texture> texture) {
  idle_bytes_ += texture->spec().bytes();
  idle_.push_back(std::move(texture));
  while (idle_bytes_ > most_idle_bytes || idle_.size() > most_idle_textures) {
    drop_oldest_idle();
  }
}

void Pool::trim() {
  const gl::Device::Turn turn(device_);
  while (!idle_.empty()) {
    drop_oldest_idle();
  }
}

void Pool::drop_oldest_idle() {
  const Count bytes = idle_.front()->spec().bytes();
  idle_.pop_front();
  idle_bytes_ -= bytes;
  --device_.counters().live_textures;
  device_.counters().texture_bytes -= bytes;
}

bool Pool::free_something() {
  if (!idle_.empty()) {
    drop_oldest_idle();
    return true;
  }
  const auto unused = std::find_if(resident_.begin(), resident_.end(), [](const Tile *tile) {
    return tile->texture_.use_count() == 1;
  });
  if (unused == resident_.end()) {
    return false;
  }
  (*unused)->park();
  return true;
}

Tile::~Tile() {
  if (texture_) {
    pool_.resident_.erase(entry_);
  }
}

Lease Tile::texture() {
  if (texture_) {
    pool_.resident_.splice(pool_.resident_.end(), pool_.resident_, entry_);
    return texture_;
  }
  Lease fresh = pool_.take(spec_);
  if (!parked_.empty()) {
    fresh->write(rect_of(spec_.size), parked_);
    parked_ = std::vector<std::byte>();
  }
  entry_ = pool_.resident_.insert(pool_.resident_.end(), this);
  return texture_ = std::move(fresh);
}

void Tile::park() {
  parked_.resize(static_cast<std::size_t>(spec_.bytes()));
  texture_->read(rect_of(spec_.size), parked_);
  pool_.resident_.erase(entry_);
  texture_.reset();
}

} // namespace gpgpu::storage
