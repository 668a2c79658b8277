// Multiplies two matrices, then draws a picture and filters it.
#include <gpgpu/gpgpu.hpp>
#include <gpgpu/io.hpp>

#include <iostream>

int main() try {
  const gpgpu::Context gpu;
  std::cout << "Device: " << gpu.info().name << '\n';

  const gpgpu::Array a = gpu.array({2, 3}, {1, 2, 3, 4, 5, 6});
  const gpgpu::Array b = gpu.array({3, 2}, {7, 8, 9, 10, 11, 12});
  const std::vector<float> c = matmul(a, b).to_vector();
  std::cout << "a @ b = [[" << c[0] << ", " << c[1] << "], [" << c[2] << ", " << c[3] << "]]\n";

  // Coloured rings that get finer towards the corners.
  const gpgpu::Array rings = gpu.generate({720, 1280, 3}, [](auto y, auto x, auto channel) {
    const auto squared = (x - 640) * (x - 640) + (y - 360) * (y - 360);
    return 0.5F + 0.5F * cos(squared * 0.0004F + channel * 1.2F);
  });
  gpgpu::save("rings.png", rings);
  gpgpu::save("rings_blurred.png", gaussian_blur(resize(rings, {.width = 640}), 2.0F));
  std::cout << "Wrote rings.png and rings_blurred.png in "
            << std::filesystem::current_path().string() << '\n';

  return c == std::vector<float>{58, 64, 139, 154} ? 0 : 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
