#include "gl/host_texture.hpp"

#include "core/fail.hpp"
#include "gl/api.hpp"
#include "gl/device.hpp"

namespace gpgpu::gl {

HostTexture::HostTexture(Device &device, unsigned id, Point size) : device_(device) {
  if (!device.native().is_adopted()) {
    fail("a host's texture needs a Context from Context::adopt");
  }
  if (glIsTexture(id) == GL_TRUE) {
    glBindTexture(GL_TEXTURE_2D, id);
  }
  if (glGetError() != GL_NO_ERROR || glIsTexture(id) == GL_FALSE) {
    fail("{} is not the name of a 2D texture", id);
  }
  if (const auto ask = device.functions().texture_property) {
    const auto property = [&](GLenum which) {
      GLint value = 0;
      ask(GL_TEXTURE_2D, 0, which, &value);
      return value;
    };
    const Point real{property(GL_TEXTURE_WIDTH), property(GL_TEXTURE_HEIGHT)};
    if (real != size) {
      fail("expected a texture of {} x {}, and texture {} is {} x {}", size.x, size.y, id, real.x,
           real.y);
    }
    is_deep_ = property(GL_TEXTURE_RED_SIZE) > 8;
    const GLint kind =
        device.capabilities().dialect == Dialect::gl33 ? property(GL_TEXTURE_RED_TYPE) : 0;
    if (kind == GL_INT || kind == GL_UNSIGNED_INT) {
      fail("expected a texture of levels or floats, and texture {} holds integers", id);
    }
  }
  if (!device.try_attach(std::array{id})) {
    device.detach();
    fail("texture {} has a format that a framebuffer cannot hold", id);
  }
}

HostTexture::~HostTexture() { device_.detach(); }

} // namespace gpgpu::gl
