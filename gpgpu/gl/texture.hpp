#pragma once

#include "core/format.hpp"
#include "gl/handle.hpp"

#include <gpgpu/border.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace gpgpu::gl {

class Device;

struct TextureSpec {
  Texel texel = Texel::rgba8;
  Point size;
  /// Held in a buffer, row after row. It is read and written in whole rows.
  bool linear = false;

  [[nodiscard]] Count bytes() const { return size.x * size.y * bytes_of(texel); }
  friend bool operator==(const TextureSpec &, const TextureSpec &) = default;
};

/// Texels on the device, unfiltered. All rectangles are in texels, and host rows have no padding.
class Texture {
public:
  Texture(Device &device, const TextureSpec &spec);

  [[nodiscard]] const TextureSpec &spec() const { return spec_; }
  [[nodiscard]] unsigned id() const { return texture_.id(); }
  void bind(int unit) const;

  void write(Rect area, std::span<const std::byte> texels);
  /// Waits for the work that draws this texture.
  void read(Rect area, std::span<std::byte> texels) const;
  /// `source` names a 2D texture.
  void copy_from(unsigned source, Rect area, Point to);
  /// Row y of `area` comes from row `first_row` + y / n of source y % n, by way of the linear
  /// `scratch`.
  void interleave(std::span<const Texture *const> sources, Count first_row, Rect area,
                  Texture &scratch);

private:
  /// Copies into the buffer, with `row_step` of its rows from one copied row to the next.
  void pack(unsigned source, Rect area, Point to, Count row_step);
  template <class Transfer, class Byte>
  void through_buffer(Rect rows, Transfer transfer, Byte *texels) const;
  void upload(Rect area, const void *texels) const;

  Device *device_;
  TextureSpec spec_;
  Handle texture_;
  Handle buffer_;
};

struct Sampling {
  Border border = Border::edge;
  bool mipmaps = false;
};

/// While this exists, the texture is filtered linearly.
class Filtering {
public:
  Filtering(std::shared_ptr<const Texture> texture, const Sampling &sampling, Device &device);
  Filtering(Filtering &&) = default;
  Filtering &operator=(Filtering &&) = delete;
  ~Filtering();

private:
  std::shared_ptr<const Texture> texture_;
  Device &device_;
};

} // namespace gpgpu::gl
