// A program with a window and a renderer of its own, which takes the library in.
#include "support/device.hpp"
#include "support/filters.hpp"

#include <GL/glew.h>

#include <GLFW/glfw3.h>

#include <map>

using namespace test;

namespace {

enum class Kind { core, compatible, old_dialect, embedded };

class Window {
public:
  explicit Window(Kind kind, int api = GLFW_NATIVE_CONTEXT_API) {
    REQUIRE(glfwInit() == GLFW_TRUE);
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, kind == Kind::core ? 3 : 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE,
                   kind == Kind::core ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    glfwWindowHint(GLFW_CLIENT_API, kind == Kind::embedded ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
    handle = glfwCreateWindow(4, 2, "host", nullptr, nullptr);
    REQUIRE(handle != nullptr);
    glfwMakeContextCurrent(handle);
    glewExperimental = GL_TRUE;
    glewInit();
  }
  Window(const Window &) = delete;
  Window &operator=(const Window &) = delete;
  ~Window() { glfwDestroyWindow(handle); }

  GLFWwindow *handle;
};

GLuint texture_of(GLenum format, GLenum type, const void *texels) {
  GLuint id = 0;
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
  glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), 1, 2, 0, GL_RGBA, type, texels);
  return id;
}

/// Sets all that a context of any kind has against us; what it lacks is an error, which stays.
void make_trouble() {
  for (const GLenum each :
       {GL_BLEND, GL_SCISSOR_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_ALPHA_TEST,
        GL_POLYGON_STIPPLE, GL_DITHER, GL_COLOR_LOGIC_OP, GL_CLIP_DISTANCE0, GL_DEPTH_TEST}) {
    glEnable(each);
  }
  glDisablei(GL_BLEND, 1);
  glBlendFunc(GL_ZERO, GL_ZERO);
  glScissor(0, 0, 0, 0);
  glCullFace(GL_FRONT_AND_BACK);
  glAlphaFunc(GL_NEVER, 0);
  glLogicOp(GL_CLEAR);
  glPolygonStipple(std::array<GLubyte, 128>{}.data());
  glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
  glClearColor(1, 1, 1, 1);
  glViewport(1, 0, 2, 2);
  glViewportIndexedf(1, 3, 3, 5, 5);
  for (const GLenum each : {GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, GL_PACK_SWAP_BYTES,
                            GL_UNPACK_SWAP_BYTES, GL_PACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS,
                            GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT, GL_PACK_INVERT_MESA}) {
    glPixelStorei(each, 8);
  }
  glPixelTransferf(GL_RED_SCALE, 0.5F);
  glPixelTransferf(GL_GREEN_BIAS, 0.25F);
  glClampColor(GL_CLAMP_READ_COLOR, GL_TRUE);
  glClampColor(GL_CLAMP_FRAGMENT_COLOR, GL_TRUE);
  GLuint id = 0;
  glGenSamplers(1, &id); // It wants mipmaps, which our textures lack.
  glBindSampler(0, id);
  glBindSampler(1, id);
  glVertexAttribDivisor(0, 1);
  glGenVertexArrays(1, &id);
  glBindVertexArray(id);
  glVertexAttribDivisor(0, 1);
  glGenBuffers(1, &id);
  for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_ARRAY_BUFFER}) {
    glBindBuffer(target, id);
  }
  glActiveTexture(GL_TEXTURE1);
  glGenTextures(1, &id);
  glBindTexture(GL_TEXTURE_2D, id);
}

/// Every value that GL gives for any name in the ranges where its state is.
std::map<GLenum, std::array<GLfloat, 16>> all_state() {
  std::map<GLenum, std::array<GLfloat, 16>> state;
  for (GLenum name = 0x0B00; name < 0x9400; name = name == 0x0E00 ? 0x3000 : name + 1) {
    std::array<GLfloat, 256> values{};
    glGetFloatv(name, values.data());
    if (glGetError() == GL_NO_ERROR && name != GL_TIMESTAMP && name != GL_DEBUG_LOGGED_MESSAGES &&
        name != GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH) {
      std::copy_n(values.begin(), 16, state[name].begin());
    }
  }
  state[0][0] = glIsEnabledi(GL_BLEND, 1);
  glGetVertexAttribfv(0, GL_VERTEX_ATTRIB_ARRAY_DIVISOR, &state[0][1]);
  glGetFloati_v(GL_VIEWPORT, 1, &state[0][2]);
  return state;
}

} // namespace

TEST_CASE("the host's state changes no result, and is as it was") {
  const Kind kind = GENERATE(Kind::core, Kind::compatible, Kind::old_dialect, Kind::embedded);
  const Window window(kind, GENERATE(GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API));
  make_trouble();
  glGetError();
  const auto before = all_state();
  glEnable(0); // An error of the host's.
  {
    const gpgpu::Context gpu =
        gpgpu::Context::adopt({.profile = kind == Kind::old_dialect ? "gl21" : ""});
    CHECK(gpu.info().dialect == (kind == Kind::embedded      ? "GLSL ES 1.00"
                                 : kind == Kind::old_dialect ? "GLSL 1.20"
                                                             : "GLSL 3.30"));
    CHECK(gpu.info().float_textures == (kind != Kind::embedded));
    CHECK((gpu.array({3}, {-7, 70000, 0.25}) * 2).to_vector() == Floats{-14, 140000, 0.5});
    CHECK((gpu.array({2, 1}, {1, 2}) + 1).to_vector() == Floats{2, 3});
    const Array ones = gpu.array({130, 130}, Floats(130 * 130, 1));
    CHECK(matmul(ones, ones * gpu.arange(130)).to_vector()[130 * 129 + 7] == 910);
    const Array picture = noise({9, 7, 3}, gpu);
    CHECK(levels_off(gaussian_blur(picture, 1),
                     blurred(Host::of(picture), 1, gpgpu::Border::edge)) < 0.05);
    CHECK_REFUSED("line 1", gpgpu::kernel("return oops;", {1}, {{"x", ones}}));
  }
  const auto after = all_state();
  for (const auto &setting : before) {
    CAPTURE(setting.first);
    REQUIRE(after.at(setting.first) == setting.second);
  }
}

TEST_CASE("textures go in and out, and into the framebuffer, without the CPU") {
  const Kind kind = GENERATE(Kind::core, Kind::embedded);
  const Window window(kind);
  const GLuint source =
      texture_of(GL_RGBA, GL_UNSIGNED_BYTE, Bytes{10, 20, 30, 255, 40, 50, 60, 255}.data());
  const GLuint target = texture_of(GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  const gpgpu::Context gpu = gpgpu::Context::adopt();
  const Array x = from_texture(gpu, source, 1, 2);
  to_texture(invert(x), target);
  glClear(GL_COLOR_BUFFER_BIT);
  glViewport(1, 0, 2, 2);
  draw(from_texture(gpu, target, 1, 2));
  CHECK(gpu.counters().bytes_read + gpu.counters().bytes_uploaded == 0);
  Bytes screen(16);
  glReadPixels(0, 0, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, screen.data());
  CHECK(Bytes(screen.data(), &screen[7]) == Bytes{0, 0, 0, 0, 245, 235, 225});
  CHECK(Bytes(&screen[12], &screen[15]) == Bytes{215, 205, 195});
  CHECK(bytes_of(x) == Bytes{40, 50, 60, 255, 10, 20, 30, 255});
  CHECK_REFUSED("not the name of a 2D texture", from_texture(gpu, 999, 1, 2));
  if (kind == Kind::core) {
    CHECK_REFUSED("is 1 x 2", from_texture(gpu, source, 2, 2));
    const GLuint floats =
        texture_of(GL_RGBA32F, GL_FLOAT, Floats{-1, 2, 3, 4, 5, 6, 7, 1e9}.data());
    to_texture(from_texture(gpu, floats, 1, 2, gpgpu::Alpha::none) * 2, floats);
    Floats doubled(8);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, doubled.data());
    CHECK(doubled == Floats{-2, 4, 6, 8, 10, 12, 14, 2e9});
  }
}

TEST_CASE("a context of our own leaves the host's current, and its GLFW running") {
  const std::string device = GENERATE("", "window");
  const int api = GENERATE(GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API);
  std::optional<gpgpu::Context> earlier = open({.device = device});
  const Window window(Kind::core, api);
  glClearColor(0.5F, 0, 0, 0);
  CHECK((earlier->array({1}, {1}) + 1).item() == 2);
  earlier.reset();
  CHECK((open({.device = device}).array({1}, {2}) + 1).item() == 3);
  CHECK(glfwGetCurrentContext() == window.handle);
  std::array<GLfloat, 4> colour{};
  glGetFloatv(GL_COLOR_CLEAR_VALUE, colour.data());
  CHECK(colour[0] == 0.5F);
}

TEST_CASE("an adopted context that is not current is an error, and its arrays may outlive it") {
  CHECK_REFUSED("no OpenGL context is current", gpgpu::Context::adopt());
  Array x;
  {
    const Window window(Kind::core);
    x = gpgpu::Context::adopt().array({1}, {1}) + 1;
    glfwMakeContextCurrent(nullptr);
    CHECK_REFUSED("is not current", x.item());
    glfwMakeContextCurrent(window.handle);
    CHECK(x.item() == 2);
  }
  // A new context may get the old one's address, and the same names for its objects.
  const Window next(Kind::core);
  const GLuint hosts = texture_of(GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  CHECK_REFUSED("is not current", x.item());
  x = {};
  CHECK(glIsTexture(hosts) == GL_TRUE);
  CHECK_REFUSED("Context::adopt", from_texture(gpu(), hosts, 1, 2));
}

TEST_CASE("a program that could not be put back is not touched") {
  const Window window(Kind::compatible);
  const gpgpu::Context gpu = gpgpu::Context::adopt();
  const char *text = "void main() { gl_FragColor = vec4(1.0); }";
  const GLuint program = glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &text);
  glUseProgram(program);
  glDeleteProgram(program);
  CHECK_REFUSED("glUseProgram(0)", gpu.array({1}, {1}));
  CHECK(glIsProgram(program) == GL_TRUE);
  glUseProgram(0);
  CHECK((gpu.array({1}, {1}) + 1).item() == 2);
}
