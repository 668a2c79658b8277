#include "gl/api.hpp"

#include "core/fail.hpp"
#include "gl/errors.hpp"

namespace gpgpu::gl {

Functions::Functions(const NativeContext &context, Dialect dialect) {
  const auto load = [&]<class Function>(Function &function, const char *name) {
    function = reinterpret_cast<Function>(context.address_of(name));
  };
  const std::string_view version = driver_text(GL_VERSION);
  if (version.starts_with("OpenGL ES") != (dialect == Dialect::gles2) ||
      (dialect == Dialect::gl33 && version < "3.3")) {
    fail("{} does not speak {}", version, language_of(dialect));
  }
  if (context.reports_resets()) {
    load(reset_status,
         dialect == Dialect::gles2 ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB");
  }
  if (dialect != Dialect::gles2) {
    load(draw_buffers, "glDrawBuffers");
    load(read_buffer, "glGetBufferSubData");
    load(texture_property, "glGetTexLevelParameteriv");
  }
  if (dialect == Dialect::gl33) {
    load(gen_vertex_arrays, "glGenVertexArrays");
    load(delete_vertex_arrays, "glDeleteVertexArrays");
    load(bind_vertex_array, "glBindVertexArray");
    load(texture_buffer, "glTexBuffer");
    load(fence_sync, "glFenceSync");
    load(client_wait_sync, "glClientWaitSync");
    load(delete_sync, "glDeleteSync");
  }
  if (dialect != Dialect::gl21) {
    return;
  }
  const char *extensions = driver_text(GL_EXTENSIONS);
  if (lists(extensions, "GL_ARB_fragment_program")) {
    load(program_limit, "glGetProgramivARB");
  }
  if (!lists(extensions, "GL_ARB_framebuffer_object")) {
    if (!lists(extensions, "GL_EXT_framebuffer_object")) {
      fail("{} has no framebuffer objects", driver_text(GL_RENDERER));
    }
    load(gen_framebuffers, "glGenFramebuffersEXT");
    load(delete_framebuffers, "glDeleteFramebuffersEXT");
    load(bind_framebuffer, "glBindFramebufferEXT");
    load(framebuffer_texture, "glFramebufferTexture2DEXT");
    load(generate_mipmap, "glGenerateMipmapEXT");
    load(framebuffer_status, "glCheckFramebufferStatusEXT");
  }
}

void check(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) {
    throw OutOfMemory(fmt::format(
        "the device ran out of memory while {}; a lower --memory keeps more on the host", doing));
  }
  if (error == GL_CONTEXT_LOST) {
    fail_at_reset(doing);
  }
  if (error != GL_NO_ERROR) {
    fail("OpenGL error {:#06x} while {}", error, doing);
  }
}

void forget_errors() {
  for (int kinds = 0; kinds < 8 && glGetError() != GL_NO_ERROR; ++kinds) {
  }
}

void fail_at_reset(std::string_view doing) {
  fail("the device was reset while {}, and its arrays are lost; open a new Context", doing);
}

bool lists(const char *list, std::string_view name) {
  return list != nullptr &&
         fmt::format(" {} ", list).find(fmt::format(" {} ", name)) != std::string::npos;
}

} // namespace gpgpu::gl
