#include <gpgpu/gpgpu.hpp>
#ifdef WITH_FILES
#include <gpgpu/inspect.hpp>
#include <gpgpu/io.hpp>
#endif

int main() {
  const gpgpu::Context gpu;
  gpgpu::Array a = gpu.array({2, 2}, {1, 2, 3, 4});
#ifdef WITH_FILES
  gpgpu::save("heat.png", heat_map(a, 1, 4));
  gpgpu::save("a.npy", a);
  a = gpgpu::load(gpu, "a.npy");
#endif
  return sum(matmul(a, a) + 1).item() == 58 ? 0 : 1;
}
