#include "gl/device.hpp"

#include "core/fail.hpp"
#include "core/finally.hpp"
#include "gl/api.hpp"
#include "gl/driver.hpp"
#include "gl/texture.hpp"

#include <array>

namespace gpgpu::gl {

namespace {

void expect_current(const Current &current, const NativeContext &context) {
  if (!current) {
    context.owner().expect_here();
    if (context.is_adopted()) {
      fail("the OpenGL context that was adopted is not current");
    }
    fail("{} refuses to make the context current", context.interface());
  }
}

} // namespace

Device::Turn::Turn(Device &device) : device_(device), current_(*device.context_) {
  expect_current(current_, *device.context_);
  if (device.turns_ == 0 && device.host_state_) {
    device.host_state_->set_aside();
    device.bind_own_objects();
  }
  ++device.turns_;
}

Device::Turn::~Turn() {
  if (--device_.turns_ == 0 && device_.host_state_) {
    device_.host_state_->restore();
  }
}

Device::Device(std::unique_ptr<NativeContext> context, Dialect dialect, const Capabilities &limits)
    : context_(std::move(context)) {
  const Current current(*context_);
  expect_current(current, *context_);
  load_api();
  forget_errors(); // GLEW asks in ways that some contexts reject.
  functions_ = std::make_unique<Functions>(*context_, dialect);
  Driver driver = query_driver(dialect, *functions_);
  name_ = std::move(driver.renderer);
  driver_ = std::move(driver.version);
  capabilities_ = driver.claims.limited_to(limits);
  if (limits.memory != Capabilities{}.memory) {
    capabilities_.memory = limits.memory;
  }
  if (context_->is_adopted()) {
    host_state_ = std::make_unique<HostState>(*context_, *functions_, capabilities_);
  }
  const Turn turn(*this);
  prepare_to_draw();
  if (!renders(Texel::rgba8)) {
    fail("{} cannot render to a texture", name_);
  }
  capabilities_.float_textures = capabilities_.float_textures && renders(Texel::rgba32f);
  capabilities_.integer_textures = capabilities_.integer_textures && renders(Texel::rgba32ui);
}

Device::~Device() = default;

DeviceInfo Device::info() const {
  return {.name = name_,
          .driver = driver_,
          .interface = std::string(context_->interface()),
          .dialect = std::string(language_of(capabilities_.dialect)),
          .profile = {},
          .software = capabilities_.software,
          .precision_bits = capabilities_.precision_bits,
          .float_work = capabilities_.float_work,
          .wide_integers = capabilities_.wide_integers,
          .loops = capabilities_.loops != Loops::none,
          .float_textures = capabilities_.float_textures,
          .max_texture = capabilities_.max_texture,
          .targets = capabilities_.targets,
          .samplers = capabilities_.shader.samplers,
          .uniform_vectors = capabilities_.shader.uniform_vectors,
          .instructions = capabilities_.shader.instructions,
          .fetches = capabilities_.shader.fetches,
          .memory = capabilities_.memory,
          .render_node = context_->render_node()};
}

Handle Device::make_buffer() {
  GLuint id = 0;
  glGenBuffers(1, &id);
  return {*context_, id, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

void Device::prepare_to_draw() {
  GLuint id = 0;
  if (capabilities_.dialect == Dialect::gl33) {
    functions_->gen_vertex_arrays(1, &id);
    vertex_array_ =
        Handle(*context_, id, [this](GLuint old) { functions_->delete_vertex_arrays(1, &old); });
  }
  constexpr std::array<float, 8> corners{0, 0, 1, 0, 0, 1, 1, 1};
  quad_ = make_buffer();
  glBindBuffer(GL_ARRAY_BUFFER, quad_.id());
  glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners.data(), GL_STATIC_DRAW);

  functions_->gen_framebuffers(1, &id);
  framebuffer_ =
      Handle(*context_, id, [this](GLuint old) { functions_->delete_framebuffers(1, &old); });
  bind_own_objects();
  glDisable(GL_DITHER); // On by default, and it would change the bytes that we write.
  check("preparing the device");
}

void Device::bind_own_objects() {
  if (framebuffer_.id() == 0) {
    return;
  }
  if (capabilities_.dialect == Dialect::gl33) {
    functions_->bind_vertex_array(vertex_array_.id());
  }
  glBindBuffer(GL_ARRAY_BUFFER, quad_.id());
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  functions_->bind_framebuffer(GL_FRAMEBUFFER, framebuffer_.id());
}

bool Device::renders(Texel texel) {
  try {
    const Texture texture(*this, {.texel = texel, .size = {4, 4}});
    return try_attach(std::array{texture.id()});
  } catch (const Error &) {
    return false;
  }
}

bool Device::try_attach(std::span<const unsigned> textures) {
  std::array<GLenum, Capabilities{}.targets> slots{};
  for (std::size_t slot = 0; slot < std::max(textures.size(), attached_); ++slot) {
    slots.at(slot) = GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(slot);
    functions_->framebuffer_texture(GL_FRAMEBUFFER, slots.at(slot), GL_TEXTURE_2D,
                                    slot < textures.size() ? textures[slot] : 0, 0);
  }
  if (textures.size() != attached_) {
    functions_->draw_buffers(static_cast<GLsizei>(textures.size()), slots.data());
    attached_ = textures.size();
  }
  return functions_->framebuffer_status(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void Device::attach(std::span<const unsigned> textures) {
  if (!try_attach(textures)) {
    check("attaching a texture");
    fail("the device cannot render to {} texture(s) at once", textures.size());
  }
}

void Device::detach() { static_cast<void>(try_attach(std::array{0U})); }

void Device::draw(Rect area, std::optional<int> channel) {
  const auto writes = [&](int which) -> GLboolean {
    return channel.value_or(which) == which ? GL_TRUE : GL_FALSE;
  };
  glColorMask(writes(0), writes(1), writes(2), writes(3));
  glViewport(static_cast<GLint>(area.x.begin), static_cast<GLint>(area.y.begin),
             static_cast<GLsizei>(area.x.size()), static_cast<GLsizei>(area.y.size()));
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  check("drawing");
  ++counters_.draws;
}

void Device::draw_part(Rect quad, Rect area) {
  glScissor(static_cast<GLint>(area.x.begin), static_cast<GLint>(area.y.begin),
            static_cast<GLsizei>(area.x.size()), static_cast<GLsizei>(area.y.size()));
  glEnable(GL_SCISSOR_TEST);
  const Finally unclipped([] { glDisable(GL_SCISSOR_TEST); });
  draw(quad);
}

void Device::draw_into(unsigned framebuffer, Rect area) {
  functions_->bind_framebuffer(GL_FRAMEBUFFER, framebuffer);
  const Finally back([&] { functions_->bind_framebuffer(GL_FRAMEBUFFER, framebuffer_.id()); });
  draw(area);
}

// NOLINTBEGIN(readability-convert-member-functions-to-static): they act on this context.
void Device::clear() {
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Device::flush() { glFlush(); }
// NOLINTEND(readability-convert-member-functions-to-static)

void Device::finish() {
  const Turn turn(*this);
  glFinish();
  expect_done("waiting for the device");
}

void Device::expect_done(std::string_view doing) {
  was_reset_ = was_reset_ ||
               (functions_->reset_status != nullptr && functions_->reset_status() != GL_NO_ERROR);
  if (was_reset_) {
    fail_at_reset(doing);
  }
  check(doing);
}

} // namespace gpgpu::gl
