#include "cli/commands.hpp"
#include "io/file.hpp"
#include "support/catch.hpp"

#include <algorithm>
#include <fstream>

namespace {

namespace fs = std::filesystem;

fs::path root() { return GPGPU_SOURCE_DIR; }

/// What stands between the quotes or brackets of each #include under `folder`.
std::vector<std::pair<std::string, std::string>> includes_under(const fs::path &folder) {
  constexpr std::string_view directive = "#include ";
  std::vector<std::pair<std::string, std::string>> includes;
  for (const fs::directory_entry &entry : fs::recursive_directory_iterator(folder)) {
    std::ifstream file(entry.is_regular_file() ? entry.path() : fs::path());
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with(directive)) {
        includes.emplace_back(entry.path().string(), line.substr(directive.size()));
      }
    }
  }
  return includes;
}

bool is_gl(const std::string &header) {
  return header.starts_with("<GL") || header.starts_with("<EGL") || header == "\"gl/api.hpp\"";
}

} // namespace

TEST_CASE("each layer includes only those above it, and only gl/ includes GL") {
  const std::vector<std::string> layers{"core", "gl", "shader",  "storage", "graph",
                                        "ops",  "io", "inspect", "cli"};
  for (const fs::directory_entry &folder : fs::directory_iterator(root() / "gpgpu")) {
    if (!folder.is_directory() || folder.path().filename() == "package") {
      continue;
    }
    const auto own = std::find(layers.begin(), layers.end(), folder.path().filename());
    REQUIRE(own != layers.end());
    for (const auto &include : includes_under(folder)) {
      const std::string &header = include.second;
      CAPTURE(include.first, header);
      const std::string layer = header.substr(1, header.find('/') - 1);
      CHECK((header.starts_with('<') || std::find(layers.begin(), own + 1, layer) != own + 1));
      CHECK((*own == "gl" || !is_gl(header)));
      CHECK((*own != "shader" || layer != "gl"));
    }
  }
}

TEST_CASE("public headers include nothing private") {
  for (const auto &include : includes_under(root() / "include")) {
    CAPTURE(include.first, include.second);
    CHECK((include.second.starts_with("<gpgpu/") || include.second.find('/') == std::string::npos));
  }
}

TEST_CASE("the reference page is what 'gpgpu ops --markdown' writes") {
  CHECK(gpgpu::io::as_text(gpgpu::io::read_file(root() / "docs/operations.md")) ==
        gpgpu::cli::operations_reference());
}
