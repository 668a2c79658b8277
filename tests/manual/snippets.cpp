// Runs the C++ blocks of the manual, as a host with an OpenGL context of its own.
#include "snippets.hpp"

#include <GLFW/glfw3.h>

int main() {
  glfwInit();
  GLFWwindow *window = glfwCreateWindow(640, 360, "host", nullptr, nullptr);
  if (window == nullptr) {
    std::cerr << "cannot open a window\n";
    return 1;
  }
  glfwMakeContextCurrent(window);
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 640, 360, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);

  int status = 0;
  for (const Snippet &snippet : snippets()) {
    std::cerr << snippet.place << '\n';
    try {
      snippet.run(Given{texture});
    } catch (const std::exception &error) {
      std::cerr << snippet.place << ": this block FAILED: " << error.what() << '\n';
      status = 1;
    }
  }
  glfwTerminate();
  return status;
}
