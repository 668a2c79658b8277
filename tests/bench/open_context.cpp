// The least that any program pays for OpenGL.
#include "support/bare_gl.hpp"

#include <cstdio>

int main() try {
  const bare::Context context;
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
