#include <gpgpu/gpgpu.hpp>

int main() {
  const gpgpu::Context gpu;
  const gpgpu::Array a = gpu.array({2, 2}, {1, 2, 3, 4});
  return sum(matmul(a, a) + 1).item() == 58 ? 0 : 1;
}
