#include "gl/host_state.hpp"

#include "core/fail.hpp"
#include "gl/api.hpp"

#include <algorithm>

namespace gpgpu::gl {
namespace {

using Setting = HostState::Setting;
using Values = HostState::Values;

GLint whole(double value) { return static_cast<GLint>(value); }
GLuint name(double value) { return static_cast<GLuint>(value); }

Values numbers_of(GLenum setting) {
  std::array<GLint, 4> values{};
  glGetIntegerv(setting, values.data());
  return {double(values[0]), double(values[1]), double(values[2]), double(values[3])};
}

Values floats_of(GLenum setting) {
  std::array<GLfloat, 4> values{};
  glGetFloatv(setting, values.data());
  return {values[0], values[1], values[2], values[3]};
}

/// Lists settings in the order in which they are set aside. A context that lacks one says so when
/// it is asked for its value.
class Inventory {
public:
  explicit Inventory(const NativeContext &context) : context_(context) {}

  std::vector<Setting> take() { return std::move(settings_); }

  void add_switches() {
    // Switching all targets at once would lose what the host has set for each.
    const bool has_targets_apart = sets_targets_apart();
    for (GLuint target = 0; has_targets_apart && target < name(numbers_of(GL_MAX_DRAW_BUFFERS)[0]);
         ++target) {
      add_indexed_switch(GL_BLEND, target);
      add_indexed(GL_COLOR_WRITEMASK, target,
                  [target, set = function<GLuint, GLboolean, GLboolean, GLboolean, GLboolean>(
                               "glColorMaski")](const Values &v) {
                    set(target, name(v[0]), name(v[1]), name(v[2]), name(v[3]));
                  });
    }
    if (!has_targets_apart) {
      add_switch(GL_BLEND);
      add(GL_COLOR_WRITEMASK, std::nullopt,
          [](const Values &v) { glColorMask(name(v[0]), name(v[1]), name(v[2]), name(v[3])); });
    }
    for (const GLenum each : {GL_SCISSOR_TEST, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST,
                              GL_DITHER, GL_RASTERIZER_DISCARD, GL_ALPHA_TEST, GL_POLYGON_STIPPLE,
                              GL_POLYGON_SMOOTH, GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_COVERAGE,
                              GL_SAMPLE_COVERAGE, GL_FRAMEBUFFER_SRGB}) {
      add_switch(each);
    }
    for (GLenum plane = 0; plane < 8; ++plane) {
      add_switch(GL_CLIP_DISTANCE0 + plane);
    }
  }

  /// Setting one viewport or scissor sets all. These come first, and so are put back last.
  void add_further_viewports() {
    const auto count = name(numbers_of(GL_MAX_VIEWPORTS)[0]);
    forget_errors();
    for (GLuint n = 1; n < count; ++n) {
      add_indexed(
          GL_VIEWPORT, n,
          [set = function<GLuint, GLfloat, GLfloat, GLfloat, GLfloat>("glViewportIndexedf"),
           n](const Values &v) { set(n, float(v[0]), float(v[1]), float(v[2]), float(v[3])); });
      add_indexed(
          GL_SCISSOR_BOX, n,
          [set = function<GLuint, GLint, GLint, GLsizei, GLsizei>("glScissorIndexed"),
           n](const Values &v) { set(n, whole(v[0]), whole(v[1]), whole(v[2]), whole(v[3])); });
      add_indexed_switch(GL_SCISSOR_TEST, n);
    }
  }

  void add_rasterising() {
    const auto box = [](auto set) {
      return [set](const Values &v) { set(whole(v[0]), whole(v[1]), whole(v[2]), whole(v[3])); };
    };
    add(GL_VIEWPORT, std::nullopt, box(glViewport));
    add(GL_SCISSOR_BOX, std::nullopt, box(glScissor));
    add({[] { return floats_of(GL_COLOR_CLEAR_VALUE); },
         [](const Values &v) {
           glClearColor(float(v[0]), float(v[1]), float(v[2]), float(v[3]));
         }});
    add(GL_POLYGON_MODE, Values{GL_FILL, GL_FILL},
        [set = function<GLenum, GLenum>("glPolygonMode")](const Values &v) {
          set(GL_FRONT_AND_BACK, name(v[0]));
          if (v[1] != 0 && v[1] != v[0]) {
            set(GL_BACK, name(v[1]));
          }
        });
    add(GL_CLIP_ORIGIN, Values{GL_LOWER_LEFT},
        [set = function<GLenum, GLenum>("glClipControl")](const Values &v) {
          set(name(v[0]), name(numbers_of(GL_CLIP_DEPTH_MODE)[0]));
        });
    for (const GLenum each : {GL_CLAMP_READ_COLOR, GL_CLAMP_FRAGMENT_COLOR}) {
      add(each, Values{GL_FIXED_ONLY},
          [each, set = function<GLenum, GLenum>("glClampColor")](const Values &v) {
            set(each, name(v[0]));
          });
    }
  }

  void add_transfers() {
    for (const GLenum each :
         {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,
          GL_PACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
          GL_UNPACK_SWAP_BYTES, GL_UNPACK_ALIGNMENT, GL_PACK_INVERT_MESA}) {
      const double usual = each == GL_PACK_ALIGNMENT || each == GL_UNPACK_ALIGNMENT ? 4 : 0;
      add(each, Values{usual}, [each](const Values &v) { glPixelStorei(each, whole(v[0])); });
    }
    const auto transfer = function<GLenum, GLfloat>("glPixelTransferf");
    for (const auto &[usual, names] :
         {std::pair{1.0, std::vector<GLenum>{GL_RED_SCALE, GL_GREEN_SCALE, GL_BLUE_SCALE,
                                             GL_ALPHA_SCALE}},
          {0.0, {GL_RED_BIAS, GL_GREEN_BIAS, GL_BLUE_BIAS, GL_ALPHA_BIAS, GL_MAP_COLOR}}}) {
      for (const GLenum each : names) {
        add({[each] { return floats_of(each); },
             [=](const Values &v) { transfer(each, float(v[0])); }, Values{usual}});
      }
    }
  }

  void add_bindings(const Functions &functions) {
    const auto binding = [&](GLenum setting, GLenum target, auto bind) {
      return add(setting, Values{}, [=](const Values &v) { bind(target, name(v[0])); });
    };
    binding(GL_ARRAY_BUFFER_BINDING, GL_ARRAY_BUFFER, glBindBuffer);
    binding(GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_PACK_BUFFER, glBindBuffer);
    binding(GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER, glBindBuffer);
    const bool reads_apart =
        binding(GL_READ_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER, functions.bind_framebuffer);
    binding(GL_FRAMEBUFFER_BINDING, reads_apart ? GL_DRAW_FRAMEBUFFER : GL_FRAMEBUFFER,
            functions.bind_framebuffer);
    add(GL_CURRENT_PROGRAM, std::nullopt, [](const Values &v) { glUseProgram(name(v[0])); });
    add(GL_VERTEX_ARRAY_BINDING, Values{},
        [bind = function<GLuint>("glBindVertexArray")](const Values &v) { bind(name(v[0])); });
  }

  void add_texture_units(int count) {
    add(GL_ACTIVE_TEXTURE, std::nullopt, [](const Values &v) { glActiveTexture(name(v[0])); });
    const auto bind_sampler = function<GLuint, GLuint>("glBindSampler");
    for (GLuint unit = 0; unit < static_cast<GLuint>(count); ++unit) {
      const auto on_unit = [&](GLenum setting, std::optional<Values> harmless, auto bind) {
        add({[=] { return glActiveTexture(GL_TEXTURE0 + unit), numbers_of(setting); },
             [=](const Values &v) { glActiveTexture(GL_TEXTURE0 + unit), bind(name(v[0])); },
             harmless});
      };
      on_unit(GL_TEXTURE_BINDING_2D, std::nullopt,
              [](GLuint id) { glBindTexture(GL_TEXTURE_2D, id); });
      on_unit(GL_TEXTURE_BINDING_BUFFER, std::nullopt,
              [](GLuint id) { glBindTexture(GL_TEXTURE_BUFFER, id); });
      on_unit(GL_SAMPLER_BINDING, Values{}, [=](GLuint id) { bind_sampler(unit, id); });
    }
  }

  /// Without a vertex array of our own, the quad is attribute 0 of the default one.
  void add_first_attribute() {
    const auto property = [](GLenum which) {
      GLint value = 0;
      glGetVertexAttribiv(0, which, &value);
      return double(value);
    };
    add({[=] { return Values{property(GL_VERTEX_ATTRIB_ARRAY_DIVISOR)}; },
         [set = function<GLuint, GLuint>("glVertexAttribDivisor")](const Values &v) {
           set(0, name(v[0]));
         }});
    Setting attribute{[=] {
                        void *start = nullptr;
                        glGetVertexAttribPointerv(0, GL_VERTEX_ATTRIB_ARRAY_POINTER, &start);
                        return Values{property(GL_VERTEX_ATTRIB_ARRAY_ENABLED),
                                      property(GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                                      property(GL_VERTEX_ATTRIB_ARRAY_SIZE),
                                      property(GL_VERTEX_ATTRIB_ARRAY_TYPE),
                                      property(GL_VERTEX_ATTRIB_ARRAY_NORMALIZED),
                                      property(GL_VERTEX_ATTRIB_ARRAY_STRIDE),
                                      double(reinterpret_cast<std::uintptr_t>(start))};
                      },
                      [](const Values &v) {
                        (v[0] != 0 ? glEnableVertexAttribArray : glDisableVertexAttribArray)(0);
                        glBindBuffer(GL_ARRAY_BUFFER, name(v[1]));
                        glVertexAttribPointer(
                            0, whole(v[2]), name(v[3]), name(v[4]), whole(v[5]),
                            // NOLINTNEXTLINE(performance-no-int-to-ptr): it was one.
                            reinterpret_cast<const void *>(static_cast<std::uintptr_t>(v[6])));
                      },
                      std::nullopt};
    attribute.hosts = attribute.get();
    settings_.push_back(std::move(attribute));
  }

private:
  static bool sets_targets_apart() {
    const std::string_view version = driver_text(GL_VERSION);
    return version >= (version.starts_with("OpenGL ES") ? "OpenGL ES 3.2" : "3");
  }

  template <class... Parameters>
  auto function(const char *which) const -> void(GLAPIENTRY *)(Parameters...) {
    using Function = void(GLAPIENTRY *)(Parameters...);
    const NativeContext::Address address = context_.address_of(which);
    return address != nullptr ? reinterpret_cast<Function>(address) : [](Parameters...) {};
  }

  /// False where the context lacks it.
  bool add(Setting setting) {
    setting.hosts = setting.get();
    // Mesa tells the values of some settings that a core context cannot set.
    const bool exists =
        glGetError() == GL_NO_ERROR && (setting.set(setting.hosts), glGetError() == GL_NO_ERROR);
    if (exists) {
      settings_.push_back(std::move(setting));
    }
    return exists;
  }

  bool add(GLenum setting, std::optional<Values> harmless,
           std::function<void(const Values &)> set) {
    return add({[setting] { return numbers_of(setting); }, std::move(set), harmless});
  }

  void add_indexed(GLenum setting, GLuint n, std::function<void(const Values &)> set) {
    add({[=, get = function<GLenum, GLuint, GLint *>("glGetIntegeri_v")] {
           std::array<GLint, 4> values{};
           get(setting, n, values.data());
           return Values{double(values[0]), double(values[1]), double(values[2]),
                         double(values[3])};
         },
         std::move(set), std::nullopt});
  }

  void add_indexed_switch(GLenum setting, GLuint n) {
    const auto is_on = reinterpret_cast<GLboolean(GLAPIENTRY *)(GLenum, GLuint)>(
        context_.address_of("glIsEnabledi"));
    add({[=] { return Values{double(is_on(setting, n))}; },
         [=, on = function<GLenum, GLuint>("glEnablei"),
          off = function<GLenum, GLuint>("glDisablei")](const Values &v) {
           (v[0] != 0 ? on : off)(setting, n);
         }});
  }

  void add_switch(GLenum setting) {
    add({[setting] { return Values{double(glIsEnabled(setting))}; },
         [setting](const Values &v) { (v[0] != 0 ? glEnable : glDisable)(setting); }});
  }

  const NativeContext &context_;
  std::vector<Setting> settings_;
};

/// GL keeps such a program only for as long as it stays in use.
void expect_program_to_last() {
  const GLuint program = name(numbers_of(GL_CURRENT_PROGRAM)[0]);
  GLint is_deleted = GL_FALSE;
  GLint is_linked = GL_TRUE;
  if (program != 0) {
    glGetProgramiv(program, GL_DELETE_STATUS, &is_deleted);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  }
  if (is_deleted == GL_TRUE || is_linked == GL_FALSE) {
    fail("the host's program {} is in use but was deleted or failed to link, so it could not be "
         "put back; call glUseProgram(0) first",
         program);
  }
}

} // namespace

HostState::HostState(const NativeContext &context, const Functions &functions,
                     const Capabilities &capabilities) {
  forget_errors();
  Inventory inventory(context);
  inventory.add_further_viewports();
  inventory.add_switches();
  inventory.add_rasterising();
  inventory.add_transfers();
  inventory.add_bindings(functions);
  inventory.add_texture_units(capabilities.shader.samplers);
  if (capabilities.dialect != Dialect::gl33) {
    inventory.add_first_attribute();
  }
  settings_ = inventory.take();
  restore(); // Trying a setting for all viewports has overwritten the further ones.
}

void HostState::set_aside() {
  forget_errors();
  expect_program_to_last();
  framebuffer_ = name(numbers_of(GL_FRAMEBUFFER_BINDING)[0]);
  const Values box = numbers_of(GL_VIEWPORT);
  viewport_ = {{whole(box[0]), whole(box[0] + box[2])}, {whole(box[1]), whole(box[1] + box[3])}};
  for (Setting &setting : settings_) {
    setting.hosts = setting.get();
    if (setting.harmless && setting.hosts != *setting.harmless) {
      setting.set(*setting.harmless);
    }
  }
}

void HostState::restore() {
  std::for_each(settings_.rbegin(), settings_.rend(),
                [](const Setting &setting) { setting.set(setting.hosts); });
}

} // namespace gpgpu::gl
