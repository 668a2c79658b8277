// movit SHADER_FOLDER WORKLOAD: times Movit on a surfaceless EGL context. Linear light and
// premultiplied alpha go in and out, so that it adds no conversion passes.
#include "bench.hpp"

#include <epoxy/egl.h>

#include <blur_effect.h>
#include <effect_chain.h>
#include <fft_convolution_effect.h>
#include <flat_input.h>
#include <init.h>
#include <multiply_effect.h>
#include <resample_effect.h>
#include <resize_effect.h>
#include <resource_pool.h>

#include <array>
#include <exception>
#include <stdexcept>

namespace {

struct Size {
  int width;
  int height;
};

void require(bool condition, const std::string &message) {
  if (!condition) {
    throw std::runtime_error(message);
  }
}

void open_context() {
  EGLDisplay display =
      eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  require(eglInitialize(display, nullptr, nullptr) == EGL_TRUE &&
              eglBindAPI(EGL_OPENGL_API) == EGL_TRUE,
          "EGL has no surfaceless OpenGL");
  const std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                         EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  require(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE,
          "EGL has no OpenGL 3.3 context");
}

// The chain owns its effects. Returns whether Movit accepted the parameters.
bool add_effect(movit::EffectChain &chain, const std::string &work, Size in, Size out,
                const std::vector<float> &k5) {
  if (work == "bilinear" || work == "lanczos") {
    movit::Effect *effect = work == "lanczos" ? chain.add_effect(new movit::ResampleEffect)
                                              : chain.add_effect(new movit::ResizeEffect);
    return effect->set_int("width", out.width) && effect->set_int("height", out.height);
  }
  if (work == "conv5") { // Movit's only general convolution is by FFT, and shifts by (2, 2).
    auto *effect = new movit::FFTConvolutionEffect(in.width, in.height, 5, 5);
    chain.add_effect(effect);
    effect->set_convolution_kernel(k5.data());
    return true;
  }
  if (work == "tiny") {
    const std::array factor = {0.5F, 0.5F, 0.5F, 0.5F};
    return chain.add_effect(new movit::MultiplyEffect)->set_vec4("factor", factor.data());
  }
  require(work == "gauss2" || work == "gauss8", "There is no workload " + work);
  return chain.add_effect(new movit::BlurEffect)->set_float("radius", work == "gauss2" ? 2 : 8);
}

void measure(const std::string &work) {
  const auto picture = peers::load<unsigned char>("img.u8");
  const auto k5 = peers::load<float>("k5.f32");
  const Size in = work == "tiny" ? Size{2, 2} : Size{1920, 1080};
  const Size out = work == "bilinear" || work == "lanczos" ? Size{960, 540} : in;
  const int calls = work == "tiny" ? 200 : 1;

  movit::EffectChain chain(in.width, in.height);
  const movit::ImageFormat format{movit::COLORSPACE_sRGB, movit::GAMMA_LINEAR};
  auto *input = new movit::FlatInput(format, movit::FORMAT_RGBA_PREMULTIPLIED_ALPHA,
                                     GL_UNSIGNED_BYTE, in.width, in.height);
  chain.add_input(input);
  require(add_effect(chain, work, in, out, k5), "Movit refused a parameter");
  chain.add_output(format, movit::OUTPUT_ALPHA_FORMAT_PREMULTIPLIED);
  chain.set_output_origin(movit::OUTPUT_ORIGIN_TOP_LEFT);
  chain.finalize();

  movit::ResourcePool &pool = *chain.get_resource_pool();
  const GLuint texture = pool.create_2d_texture(GL_RGBA8, out.width, out.height);
  const GLuint fbo = pool.create_fbo(texture);
  std::vector<unsigned char> result(out.width * out.height * 4);
  const auto read = [&](Size size) {
    glBindFramebuffer(GL_FRAMEBUFFER, fbo);
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, result.data());
  };
  input->set_pixel_data(picture.data());
  const double resident = peers::median_ms([&] {
    for (int i = 0; i < calls; i++) {
      chain.render_to_fbo(fbo, out.width, out.height);
    }
    read({1, 1});
  });
  const double roundtrip = peers::median_ms([&] {
    for (int i = 0; i < calls; i++) {
      input->set_pixel_data(picture.data());
      chain.render_to_fbo(fbo, out.width, out.height);
      read(out);
    }
  });
  peers::save("movit." + work, reinterpret_cast<const char *>(glGetString(GL_RENDERER)),
              resident / calls, roundtrip / calls, result);
  pool.release_fbo(fbo);
  pool.release_2d_texture(texture);
}

} // namespace

int main(int argc, char **argv) try {
  require(argc == 3, "Give Movit's shader folder and a workload");
  open_context();
  require(movit::init_movit(argv[1], movit::MOVIT_DEBUG_OFF), "This driver can't run Movit");
  measure(argv[2]);
  return 0;
} catch (const std::exception &error) {
  std::cerr << "movit: " << error.what() << '\n';
  return 1;
}
