#include "core/owner.hpp"

#include "core/fail.hpp"

#if __has_include(<unistd.h>)
#include <unistd.h>
long gpgpu::Owner::process() { return getpid(); }
#else
long gpgpu::Owner::process() { return 0; } // Nothing forks there.
#endif

void gpgpu::Owner::expect_here() const {
  if (!is_this_process()) {
    fail("OpenGL does not survive a fork; fork before the first Context is opened");
  }
  if (!is_here()) {
    fail("a Context and its arrays belong to the thread that opened it");
  }
}
