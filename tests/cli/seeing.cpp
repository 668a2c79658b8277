#include "cli/program.hpp"

#include <gpgpu/inspect.hpp>

#include <nlohmann/json.hpp>

using namespace test;

TEST_CASE("explain tells what was fused, and why it was cut") {
  const Array x = gpu().array({2, 2}, {1, 2, 3, 4});
  const Array shared = x * 2;
  const gpgpu::Explanation explanation = explain(matmul(shared, shared) + 1);
  REQUIRE(explanation.passes.size() == 2);
  const auto &first = explanation.passes[0];
  CHECK(first.operations == std::vector<std::string>{"multiply"});
  CHECK_MENTIONS(first.cut, "more than one place");
  CHECK(first.inputs.at(0)->sample == Floats{1, 2, 3, 4});
  CHECK(explanation.passes[1].operations == std::vector<std::string>{"matmul", "add"});
  CHECK(explanation.passes[1].inputs == std::vector{first.output});
  CHECK(explanation.passes[1].output->sample == Floats{29, 41, 61, 89});
  CHECK_MENTIONS(explanation.text(), "void main()");
  CHECK(explain(x).passes.empty());
}

TEST_CASE("a sample holds the elements that it claims, across tiles") {
  const gpgpu::Context small = open({.max_texture = 256});
  const Array x =
      small.generate({1500, 1300}, [](auto row, auto column) { return row * 1300 + column; });
  const auto stored = explain(x).passes.at(0).output;
  CHECK_MENTIONS(stored->storage, "12 tiles");
  REQUIRE(stored->row_step > 1);
  const Host expected = Host::made(stored->sample_shape, [&](Indices at) {
    return static_cast<double>(at[0] * stored->row_step * 1300 + at[1] * stored->column_step);
  });
  CHECK(std::equal(expected.values.begin(), expected.values.end(), stored->sample.begin(),
                   stored->sample.end()));
}

TEST_CASE("a report of any run is small, and the user's text cannot leave its script") {
  gpgpu::Explanation explanation = explain(gpu(), [] {
    Array x = gpu().uniform({700, 700});
    for (int step = 0; step < 230; ++step) {
      x = (x + 1).eval();
    }
    return x;
  });
  explanation.title = "</script><b>\xFF";
  const std::string page = explanation.html();
  CHECK(page.size() < 5'000'000);
  CHECK(page.find("</script>") == page.rfind("</script>"));
  const std::size_t start = page.find("{\"arrays\"");
  const auto data = nlohmann::json::parse(page.substr(start, page.find(";\n", start) - start));
  CHECK(data["passes"].size() == 200);
  CHECK(data["passes"].back()["number"] == 231);
  CHECK_MENTIONS(explanation.text(false), "(31 passes are left out)");
}

TEST_CASE("the explain command lists the passes or writes a page") {
  const Scratch folder;
  gpgpu::save(folder / "in.png", noise({8, 8, 3}));
  CHECK_MENTIONS(folder.gpgpu("explain 'gaussian_blur(x, 2) * 1.2' in.png").out,
                 "Pass 2: gaussian_blur, multiply");
  CHECK(folder.gpgpu("explain 'x + 1' in.png -o r.html").status == 0);
  CHECK(folder.text_of("r.html").starts_with("<!doctype html>"));
  CHECK(folder.gpgpu("explain 'x + 1' in.png -o in.png").status == 2);
  CHECK_MENTIONS(folder.gpgpu("view x in.png").err, "is there a display?");
}

TEST_CASE("compare names the first difference") {
  const Scratch folder;
  gpgpu::save(folder / "a.npy", gpu().array({2, 2}, {1, NAN, inf, 100}));
  const auto against = [&](const Shape &shape, const Floats &values,
                           const std::string &flags = "") {
    gpgpu::save(folder / "b.npy", gpu().array(shape, values));
    const auto outcome = folder.gpgpu("compare a.npy b.npy " + flags);
    CHECK(outcome.status == (outcome.err.empty() ? 0 : 1));
    return outcome.err + outcome.out;
  };
  CHECK_MENTIONS(against({2, 2}, {1, NAN, inf, 100.0001F}), "4 elements agree");
  CHECK_MENTIONS(against({2, 2}, {1, NAN, inf, 101}), "[1, 1]: 100 in a.npy, and 101 in b.npy");
  CHECK_MENTIONS(against({2, 2}, {1, NAN, inf, 101}, "--rtol 0.01"), "agree");
  CHECK_MENTIONS(against({2, 2}, {1, 0, inf, 100}, "--atol 1e9"), "[0, 1]: nan");
  CHECK_MENTIONS(against({2, 2}, {inf, NAN, -inf, 100}), "2 of 4");
  CHECK(folder.gpgpu("compare a.npy b.npy --rtol nan").status == 2);
  CHECK_MENTIONS(against({4}, {1, NAN, inf, 100}), "the shapes differ");
}

TEST_CASE("frames go to files, to a pipe or into one result") {
  const Scratch folder;
  folder.write(
      "clock.frag",
      "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime, float(iFrame) / 255.0, 0, 0); }");
  const std::string film = "run 'shader(\"clock.frag\", width=1, height=1)' --frames 3 --fps 5 -o ";
  CHECK(folder.gpgpu(film + "-").out == std::string{0, 0, 0, 51, 1, 0, 102, 2, 0});
  CHECK(folder.gpgpu(film + "film/").status == 0);
  CHECK(bytes_of(gpgpu::load(gpu(), folder / "film/000003.png")) == Bytes{102, 2, 0});
  CHECK(folder.gpgpu(film + "one.png").status == 2);
  CHECK(folder.gpgpu("run 'frame + time' --frames 2 --fps 2").out == "000001: 0\n000002: 1.5\n");
  CHECK(folder.gpgpu("run 'x * 2' --iterate --start '[1, 3]' --frames 10 --reduce last").out ==
        "1024 3072\n");
}

TEST_CASE("one photo of a batch leaves nothing in a shader for the next") {
  const Scratch folder;
  folder.write("sum.fs", R"(/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],
    "PASSES": [{"TARGET": "sum", "PERSISTENT": true}]}*/
    void main() { gl_FragColor = IMG_THIS_PIXEL(sum) + IMG_THIS_PIXEL(inputImage); })");
  for (const char *name : {"a.png", "b.png"}) {
    gpgpu::save(folder / name, gpu().image({1, 1}, Bytes{7}));
  }
  folder.write("frames", "\7\7");
  const std::string level = "run 'round(255 * (x | shader(\"sum.fs\"))[0, 0, 0])' ";
  CHECK(folder.gpgpu(level + "a.png b.png").out == "a.png: 7\nb.png: 7\n");
  CHECK(folder.gpgpu(level + "--raw 1x1:gray frames").out == "000001: 7\n000002: 14\n");
}
