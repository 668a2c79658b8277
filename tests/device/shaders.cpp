#include "support/device.hpp"
#include "support/folder.hpp"

#include <gpgpu/io.hpp>

using namespace test;

namespace {

/// Other people's shaders need not be strict GLSL ES, so these are not left for the validator.
const gpgpu::Context &device() {
  static const auto *const own = new gpgpu::Context();
  return *own;
}

Array grey(const Shape &shape, const Bytes &levels) { return device().image(shape, levels); }

Array run(std::string_view text, const std::vector<Array> &pictures = {},
          const gpgpu::Inputs &inputs = {},
          const gpgpu::ShaderOptions &options = {.width = 1, .height = 1}) {
  return shader(device(), Folder().write("mine.frag", text), pictures, inputs, options);
}

Bytes reds_of(const Array &picture) {
  const Bytes all = bytes_of(picture);
  Bytes reds;
  for (std::size_t at = 0; at < all.size(); at += picture.shape()[2]) {
    reds.push_back(all[at]);
  }
  return reds;
}

} // namespace

TEST_CASE("a plain shader in any dialect copies a picture", "[any]") {
  const std::string text = GENERATE(
      "#ifdef GL_ES\r\nprecision mediump float;\r\n#endif\r\nuniform sampler2D texture;\r\n"
      "varying highp vec2 v;\r\nvoid main() { gl_FragColor = texture2D(texture, v); }",
      "\xEF\xBB\xBF#version 330 core\nin vec2 uv; layout(location = 0) out vec4 colour;\n"
      "uniform sampler2D image; void copy(in vec2 at, out vec4 to) { to = texture(image, at); }\n"
      "void main() { copy(uv, colour); }",
      "#version 110\nuniform sampler2D s; uniform vec2 u_resolution; // Größe\n"
      "void main() { gl_FragData[0] = texture2D(s, gl_FragCoord.xy / u_resolution); }",
      "uniform sampler2D s; void main() { gl_FragColor = texture2D(s, gl_TexCoord[0].st); }");
  const Array x = noise({32, 16, 4}, device());
  CHECK(bytes_of(run(text, {x}, {}, {})) == bytes_of(x));
}

TEST_CASE("Shadertoy's origin is at the bottom left, and its channels filter and repeat", "[any]") {
  const Array ramp = run("void mainImage(out vec4 c, in vec2 p) {"
                         "  c = vec4(floor(p) * 0.2, iTime * iResolution.y, 0.0); }",
                         {}, {}, {.width = 2, .height = 2, .time = 0.4});
  CHECK(bytes_of(ramp) == Bytes{0, 51, 204, 51, 51, 204, 0, 0, 204, 51, 0, 204});
  const std::string halfway_up = "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0,"
                                 "  (p + vec2(0.0, 0.5)) / iChannelResolution[0].xy); }";
  const Array column = grey({4, 1}, {0, 40, 80, 120});
  CHECK(reds_of(run(halfway_up, {column}, {}, {})) == Bytes{60, 20, 60, 100});
  CHECK(reds_of(run(halfway_up, {column}, {}, {.border = gpgpu::Border::edge})) ==
        Bytes{0, 20, 60, 100});
  CHECK(bytes_of(1 - column) == Bytes{255, 215, 175, 135});
}

TEST_CASE("only the branches that are taken count, and variables start at zero", "[any]") {
  const std::string text =
      GENERATE("#version 130\n#define N (7 / 2)\n#if __VERSION__ >= 130 && N == 3 && "
               "!defined(X)\nout vec4 F;\n#else\n"
               "#define F gl_FragColor\nuniform sampler2D never;\n#include <x>\n#endif\nvoid "
               "main() { F += 0.4; }",
               "/* {mine} */\n#define OUT(T) out T\n#define iTime2 iTime\nvoid f(OUT(float) a, "
               "highp in float b) { a = b; }\n"
               "void mainImage(out vec4 o, vec2 p) { float a, sample; f(a, iTime2); o += a + "
               "sample + 0.4; }",
               "struct S { float a, b; };\nvoid mainImage(out vec4 o, vec2 p) { float n; vec2 v; S "
               "s = S(0.1, n);"
               "for (float i = 0.0; i < 4.0; i++) n += s.a; o.r += n + v.y; }");
  CHECK(reds_of(run(text, {}, {}, {.width = 4, .height = 1})) == Bytes(4, 102));
}

TEST_CASE("a bias reads mipmaps, and a channel without a picture is black", "[any]") {
  CHECK(reds_of(run("void mainImage(out vec4 o, vec2 p) {"
                    "  o = texture(iChannel0, p / iResolution.xy, 4.0) + texture(iChannel1, p); }",
                    {grey({2, 2}, {0, 40, 80, 120})}, {}, {})) == Bytes(4, 60));
}

TEST_CASE("ISF has presets, passes of their own size, and buffers that persist", "[any]") {
  const Folder folder;
  gpgpu::Shader trail(device(), folder.write("trail.fs", R"isf(/*{
    "INPUTS": [{"NAME": "gain", "TYPE": "float", "DEFAULT": 1}, {"NAME": "inputImage", "TYPE": "image"}],
    "PASSES": [{"TARGET": "small", "WIDTH": "max(floor($WIDTH / 2.0), 1)"},
               {"TARGET": "total", "PERSISTENT": true}, {}] }*/
    void main() {
      if (PASSINDEX == 0) gl_FragColor = IMG_THIS_PIXEL(inputImage) * gain * IMG_SIZE(small).x;
      else if (PASSINDEX == 1) gl_FragColor = IMG_PIXEL(total, gl_FragCoord.xy) + IMG_THIS_NORM_PIXEL(small);
      else gl_FragColor = IMG_NORM_PIXEL(total, isf_FragNormCoord);
    })isf"));
  const Array x = grey({2, 2}, {10, 30, 40, 60});
  CHECK(trail.moves());
  CHECK(reds_of(trail.render({x})) == Bytes{20, 20, 50, 50});
  CHECK(reds_of(trail.render({x}, {{"gain", 2}})) == Bytes{60, 60, 150, 150});
  trail.restart();
  CHECK(reds_of(trail.render({}, {{"inputImage", x}})) == Bytes{20, 20, 50, 50});
}

TEST_CASE("ISF runs its vertex shader, imports pictures and orders a transition's", "[any]") {
  const Folder folder;
  gpgpu::save(folder / "mask.png", grey({1, 2}, {0, 255}));
  folder.write("wipe.vs", "varying vec2 mirrored; void main() { isf_vertShaderInit();"
                          "  mirrored = 1.0 - isf_FragNormCoord; }");
  const fs::path file = folder.write("wipe.fs", R"(/*{ "IMPORTED": {"mask": {"PATH": "mask.png"}},
    "INPUTS": [{"NAME": "endImage", "TYPE": "image"}, {"NAME": "startImage", "TYPE": "image"}] }*/
    varying vec2 mirrored;
    void main() { gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage),
                                     IMG_NORM_PIXEL(mask, mirrored).r); })");
  const std::vector<Array> both{grey({1, 2}, {1, 2}), grey({1, 2}, {11, 12})};
  CHECK(reds_of(shader(device(), file, both)) == Bytes{11, 2});
  folder.write("wipe.vs", "varying vec2 mirrored;\nvoid main() { mirrored = nowhere; }");
  CHECK_REFUSED("wipe.vs, line 2", shader(device(), file, both));
}

TEST_CASE("floats pass through a shader whole, or are refused") {
  const auto doubled = [] {
    return run("uniform sampler2D s; varying vec2 v; void main() { gl_FragColor = 2.0 * "
               "texture2D(s, v); }",
               {device().array({1, 1}, {-70001.5F})});
  };
  if (device().info().float_textures) {
    CHECK(doubled().to_vector() == Floats{-140003, -140003, -140003, 2});
  } else {
    CHECK_REFUSED("needs float textures", doubled());
  }
}

TEST_CASE("a shader that counts to 100000 gets there, or the driver's limit is named") {
  const auto count = [](int laps) {
    return reds_of(run("uniform int laps; void main() { float n = 0.0;"
                       "  for (int i = 0; i < 200000; i++) { if (i >= laps) break; n += 1.0; }"
                       "  gl_FragColor = vec4(float(n == float(laps))); }",
                       {}, {{"laps", laps}}));
  };
  CHECK(count(1000) == Bytes{255});
  try {
    const Bytes arrived = count(100000);
    CHECK(arrived == Bytes{255});
  } catch (const gpgpu::Error &error) {
    CHECK_MENTIONS(error.what(), "65,535 iterations");
  }
}

TEST_CASE("what a shader lacks, or what is not supported, is named", "[any]") {
  const std::string tinted = "uniform vec3 tint; void main() { gl_FragColor = tint.xyzz; }";
  CHECK_REFUSED("the uniform vec3 'tint' needs a value", run(tinted));
  CHECK_REFUSED("no input 'tnit'; it has tint", run(tinted, {}, {{"tnit", 1}}));
  CHECK_REFUSED("expected 3 number(s)", run(tinted, {}, {{"tint", 1}}));
  CHECK_REFUSED("takes 0 picture(s), and got 1", run(tinted, {grey({1, 1}, {0})}));
  CHECK_REFUSED("mine.frag, line 4: `oops' undeclared",
                run("#define A \\\n 1.0\n/* */ void main() {\n gl_FragColor = vec4(A, oops); }"));
  CHECK_REFUSED("samplerCube", run("uniform samplerCube sky; void main() {}"));
  CHECK_REFUSED("mainSound", run("vec2 mainSound(int n, float t) { return vec2(t); }"));
  CHECK_REFUSED("#include", run("#include \"a.glsl\"\nvoid main() {}"));
  CHECK_REFUSED("audioFFT",
                run(R"(/*{"INPUTS": [{"NAME": "a", "TYPE": "audioFFT"}]}*/ void main() {})"));
  CHECK_REFUSED("expected a GLSL name",
                run(R"(/*{"INPUTS": [{"NAME": "a;", "TYPE": "float"}]}*/)"));
  CHECK_REFUSED("parse error at line 2", run("/*{\n \"INPUTS\" []}*/ void main() {}"));
  CHECK_REFUSED("in one texture", run("void main() {}", {}, {}, {.width = 40000, .height = 1}));
}
