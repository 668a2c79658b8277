#pragma once

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/inspect.hpp>
#include <gpgpu/io.hpp>

#include <fstream>
#include <iostream>

/// The names that a C++ block of the manual may use without declaring them.
struct Given {
  unsigned texture = 0; ///< 640 x 360, in the host's context, which is current.
  gpgpu::Context gpu{};
  std::int64_t rows = 6;
  std::int64_t inner = 5;
  std::int64_t columns = 4;
  gpgpu::Array a = gpu.uniform({rows, inner}, 1);
  gpgpu::Array b = gpu.uniform({inner, columns}, 2);
  gpgpu::Array u = gpu.uniform({8, 8}, 3);
  gpgpu::Array photo = gpgpu::load(gpu, "photo.jpg");
};

struct Snippet {
  const char *place;
  void (*run)(const Given &);
};

/// `extract` writes this from the pages.
std::vector<Snippet> snippets();
