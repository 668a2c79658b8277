#include "gl/texture.hpp"

#include "gl/api.hpp"
#include "gl/device.hpp"

namespace gpgpu::gl {
namespace {

struct GlFormat {
  GLenum internal;
  GLenum layout;
  GLenum type;
};

GlFormat gl_format(Texel texel) {
  if (texel == Texel::rgba32f) {
    return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
  }
  if (texel == Texel::rgba32ui) {
    return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
  }
  return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

GLint to_gl(Count n) { return static_cast<GLint>(n); }

void read_pixels(Rect area, Texel texel, void *to) {
  const GlFormat format = gl_format(texel);
  glReadPixels(to_gl(area.x.begin), to_gl(area.y.begin), to_gl(area.x.size()), to_gl(area.y.size()),
               format.layout, format.type, to);
}

/// Of the texture that is bound.
void set_sampling(GLint shrinking, GLint enlarging, GLint outside) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, shrinking);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, enlarging);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, outside);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, outside);
}

void stop_filtering() { set_sampling(GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE); }

} // namespace

Texture::Texture(Device &device, const TextureSpec &spec) : device_(&device), spec_(spec) {
  GLuint id = 0;
  glGenTextures(1, &id);
  texture_ = Handle(device.native(), id, [](GLuint old) { glDeleteTextures(1, &old); });
  const GlFormat format = gl_format(spec.texel);
  if (spec.linear) {
    buffer_ = device.make_buffer();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
    glBufferData(GL_PIXEL_PACK_BUFFER, spec.bytes(), nullptr, GL_STREAM_COPY);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (device.capabilities().buffer_textures) {
      bind(0);
      device.functions().texture_buffer(GL_TEXTURE_BUFFER, format.internal, buffer_.id());
    }
  } else {
    bind(0);
    stop_filtering();
    const bool has_sized_formats = device.capabilities().dialect != Dialect::gles2;
    glTexImage2D(GL_TEXTURE_2D, 0,
                 static_cast<GLint>(has_sized_formats ? format.internal : GL_RGBA),
                 to_gl(spec.size.x), to_gl(spec.size.y), 0, format.layout, format.type, nullptr);
  }
  check("allocating a texture");
}

void Texture::bind(int unit) const {
  glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
  glBindTexture(spec_.linear ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D, id());
}

template <class Transfer, class Byte>
void Texture::through_buffer(Rect rows, Transfer transfer, Byte *texels) const {
  const Count pitch = spec_.size.x * bytes_of(spec_.texel);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  transfer(GL_PIXEL_PACK_BUFFER, rows.y.begin * pitch, rows.y.size() * pitch, texels);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Texture::write(Rect area, std::span<const std::byte> texels) {
  spec_.linear ? through_buffer(area, glBufferSubData, texels.data()) : upload(area, texels.data());
  check("uploading");
  device_->counters().bytes_uploaded += area.area() * bytes_of(spec_.texel);
}

void Texture::read(Rect area, std::span<std::byte> texels) const {
  if (spec_.linear) {
    through_buffer(area, device_->functions().read_buffer, texels.data());
  } else {
    device_->attach(id());
    read_pixels(area, spec_.texel, texels.data());
  }
  device_->expect_done("reading a result");
  device_->counters().bytes_read += area.area() * bytes_of(spec_.texel);
}

void Texture::copy_from(unsigned source, Rect area, Point to) {
  if (spec_.linear) {
    pack(source, area, to, 1);
  } else {
    device_->attach(source);
    bind(0);
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, to_gl(to.x), to_gl(to.y), to_gl(area.x.begin),
                        to_gl(area.y.begin), to_gl(area.x.size()), to_gl(area.y.size()));
  }
  check("copying a tile");
}

void Texture::interleave(std::span<const Texture *const> sources, Count first_row, Rect area,
                         Texture &scratch) {
  const Point size = area.size();
  const auto count = std::ssize(sources);
  for (Count first = 0; first < std::min<Count>(count, size.y); ++first) {
    scratch.pack(sources[first]->id(),
                 rect_of({size.x, ceil_div(size.y - first, count)}).relative_to({0, -first_row}),
                 {0, first}, count);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, scratch.buffer_.id());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, to_gl(scratch.spec_.size.x));
  upload(area, nullptr);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  check("merging render targets");
}

void Texture::pack(unsigned source, Rect area, Point to, Count row_step) {
  device_->attach(source);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_.id());
  glPixelStorei(GL_PACK_ROW_LENGTH, to_gl(spec_.size.x * row_step));
  const Count offset = (to.y * spec_.size.x + to.x) * bytes_of(spec_.texel);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset into a buffer as a pointer.
  read_pixels(area, spec_.texel, reinterpret_cast<void *>(static_cast<std::intptr_t>(offset)));
  glPixelStorei(GL_PACK_ROW_LENGTH, 0);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void Texture::upload(Rect area, const void *texels) const {
  const GlFormat format = gl_format(spec_.texel);
  bind(0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, to_gl(area.x.begin), to_gl(area.y.begin), to_gl(area.x.size()),
                  to_gl(area.y.size()), format.layout, format.type, texels);
}

Filtering::~Filtering() {
  // This needs no turn of its own, which could throw: it puts back the one binding that it changes.
  if (const Current current(device_.native()); current && texture_) {
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glBindTexture(GL_TEXTURE_2D, texture_->id());
    stop_filtering();
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
  }
}

Filtering::Filtering(std::shared_ptr<const Texture> texture, const Sampling &sampling,
                     Device &device)
    : texture_(std::move(texture)), device_(device) {
  const GLint repeating = sampling.border == Border::wrap ? GL_REPEAT : GL_MIRRORED_REPEAT;
  texture_->bind(0);
  set_sampling(sampling.mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_LINEAR,
               sampling.border == Border::edge ? GL_CLAMP_TO_EDGE : repeating);
  if (sampling.mipmaps) {
    device.functions().generate_mipmap(GL_TEXTURE_2D);
  }
}

} // namespace gpgpu::gl
