#include "core/finally.hpp"
#include "gl/api.hpp"
#include "gl/native_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

namespace gpgpu::gl {
namespace {

EGLenum api_of(Dialect dialect) {
  return dialect == Dialect::gles2 ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
}

EGLContext create_context(EGLDisplay display, EGLConfig config, Dialect dialect,
                          bool reports_resets) {
  std::vector<EGLint> attributes;
  if (dialect == Dialect::gl33) {
    attributes = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3};
  } else if (dialect == Dialect::gles2) {
    attributes = {EGL_CONTEXT_CLIENT_VERSION, 2};
  }
  if (reports_resets) {
    attributes.push_back(dialect == Dialect::gles2
                             ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT
                             : EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY);
    attributes.push_back(EGL_LOSE_CONTEXT_ON_RESET);
  }
  attributes.push_back(EGL_NONE);
  return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

/// The display is never terminated: that would break every other user of EGL in the process.
class EglContext final : public NativeContext {
public:
  EglContext(EGLDisplay display, EGLConfig config, Dialect dialect, std::string render_node)
      : display_(display), render_node_(std::move(render_node)),
        context_(create_context(display, config, dialect, true)),
        reports_resets_(context_ != EGL_NO_CONTEXT) {
    if (!reports_resets_) {
      context_ = create_context(display, config, dialect, false);
    }
    if (!lists(eglQueryString(display, EGL_EXTENSIONS), "EGL_KHR_surfaceless_context")) {
      constexpr std::array<EGLint, 5> size{EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
      surface_ = eglCreatePbufferSurface(display, config, size.data());
    }
  }

  ~EglContext() override {
    if (!owner().is_this_process()) {
      return;
    }
    if (exists()) {
      eglDestroyContext(display_, context_);
    }
    if (surface_ != EGL_NO_SURFACE) {
      eglDestroySurface(display_, surface_);
    }
  }

  [[nodiscard]] bool exists() const { return context_ != EGL_NO_CONTEXT; }
  [[nodiscard]] bool is_current() const noexcept override {
    return eglGetCurrentContext() == context_;
  }
  bool make_current() noexcept override {
    return eglMakeCurrent(display_, surface_, surface_, context_) == EGL_TRUE;
  }
  void release() noexcept override {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  [[nodiscard]] std::string render_node() const override { return render_node_; }
  [[nodiscard]] std::string_view interface() const override { return "EGL"; }
  [[nodiscard]] Address address_of(const char *name) const override {
    return eglGetProcAddress(name);
  }
  [[nodiscard]] bool reports_resets() const override { return reports_resets_; }

private:
  EGLDisplay display_;
  std::string render_node_;
  EGLContext context_;
  bool reports_resets_;
  EGLSurface surface_ = EGL_NO_SURFACE;
};

std::unique_ptr<NativeContext> open(EGLDisplay display, Dialect dialect,
                                    const std::string &render_node = {}) {
  const Finally hosts_api([api = eglQueryAPI()] { eglBindAPI(api); });
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(api_of(dialect)) == EGL_FALSE) {
    return nullptr;
  }
  // The default surface type is a window, which a device without a display never offers.
  const std::array<EGLint, 5> wanted{
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
      dialect == Dialect::gles2 ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint configs = 0;
  if (eglChooseConfig(display, wanted.data(), &config, 1, &configs) == EGL_FALSE || configs == 0) {
    return nullptr;
  }
  auto context = std::make_unique<EglContext>(display, config, dialect, render_node);
  return context->exists() ? std::move(context) : nullptr;
}

template <class Function> Function extension(const char *name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> enumerate_devices() {
  const auto query = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  EGLint count = 0;
  if (query(0, nullptr, &count) == EGL_FALSE || count == 0) {
    return {};
  }
  std::vector<EGLDeviceEXT> devices(static_cast<std::size_t>(count));
  query(count, devices.data(), &count);
  std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT device) {
    return !lists(describe(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
  });
  return devices;
}

std::string render_node_of(EGLDeviceEXT device) {
  constexpr EGLint render_node_file =
      0x3377; // EGL_DRM_RENDER_NODE_FILE_EXT, which old headers lack.
  const auto describe = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  const char *node = lists(describe(device, EGL_EXTENSIONS), "EGL_EXT_device_drm_render_node")
                         ? describe(device, render_node_file)
                         : nullptr;
  return node != nullptr ? node : "";
}

Opener platform_opener(EGLenum platform, void *native, const std::string &render_node = {}) {
  return [=](Dialect dialect) {
    const auto display = extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    return open(display(platform, native, nullptr), dialect, render_node);
  };
}

} // namespace

std::vector<Opener> egl_devices() {
  const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  std::vector<Opener> openers;
  if (lists(extensions, "EGL_EXT_platform_device")) {
    for (EGLDeviceEXT device : enumerate_devices()) {
      openers.push_back(platform_opener(EGL_PLATFORM_DEVICE_EXT, device, render_node_of(device)));
    }
  }
  if (openers.empty() && lists(extensions, "EGL_MESA_platform_surfaceless")) {
    openers.push_back(platform_opener(EGL_PLATFORM_SURFACELESS_MESA, nullptr));
  }
  if (openers.empty()) { // The vendors' drivers on ARM boards have only this one.
    openers.emplace_back(
        [](Dialect dialect) { return open(eglGetDisplay(EGL_DEFAULT_DISPLAY), dialect); });
  }
  return openers;
}

} // namespace gpgpu::gl
