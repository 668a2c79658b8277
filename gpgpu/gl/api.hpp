#pragma once

#include "gl/native_context.hpp"

#ifdef GPGPU_GLES_ONLY
#include "gl/gles_only/api.hpp"
#else
#include <GL/glew.h>
#endif

#include <span>
#include <string_view>

namespace gpgpu::gl {

/// The entry points that go by several names, or that OpenGL ES 2 lacks.
struct Functions {
  /// Of the current context.
  Functions(const NativeContext &context, Dialect dialect);

  decltype(+glGenFramebuffers) gen_framebuffers = glGenFramebuffers;
  decltype(+glDeleteFramebuffers) delete_framebuffers = glDeleteFramebuffers;
  decltype(+glBindFramebuffer) bind_framebuffer = glBindFramebuffer;
  decltype(+glFramebufferTexture2D) framebuffer_texture = glFramebufferTexture2D;
  decltype(+glCheckFramebufferStatus) framebuffer_status = glCheckFramebufferStatus;
  decltype(+glGenerateMipmap) generate_mipmap = glGenerateMipmap;
  void(GLAPIENTRY *draw_buffers)(GLsizei, const GLenum *) = nullptr;
  void(GLAPIENTRY *gen_vertex_arrays)(GLsizei, GLuint *) = nullptr;
  void(GLAPIENTRY *delete_vertex_arrays)(GLsizei, const GLuint *) = nullptr;
  void(GLAPIENTRY *bind_vertex_array)(GLuint) = nullptr;
  void(GLAPIENTRY *texture_buffer)(GLenum, GLenum, GLuint) = nullptr;
  void *(GLAPIENTRY *fence_sync)(GLenum, GLbitfield) = nullptr;
  GLenum(GLAPIENTRY *client_wait_sync)(void *, GLbitfield, std::uint64_t) = nullptr;
  void(GLAPIENTRY *delete_sync)(void *) = nullptr;
  void(GLAPIENTRY *read_buffer)(GLenum, GLintptr, GLsizeiptr, void *) = nullptr;
  void(GLAPIENTRY *texture_property)(GLenum, GLint, GLenum, GLint *) = nullptr;
  /// These two are null where the driver lacks them.
  void(GLAPIENTRY *program_limit)(GLenum, GLenum, GLint *) = nullptr;
  GLenum(GLAPIENTRY *reset_status)() = nullptr;
};

/// The dialects that this build can speak, best first.
std::span<const Dialect> dialects();

/// Loads the common entry points for the current context.
void load_api();

/// Throws if GL has recorded an error since the last check.
void check(std::string_view doing);
/// A host's error would be taken for ours, and GL cannot hand one back.
void forget_errors();
[[noreturn]] void fail_at_reset(std::string_view doing);

/// Whether `list`, separated by spaces and perhaps null, holds `name`.
bool lists(const char *list, std::string_view name);

inline const char *driver_text(GLenum name) {
  return reinterpret_cast<const char *>(glGetString(name));
}

} // namespace gpgpu::gl
