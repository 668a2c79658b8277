#pragma once

#include <gpgpu/context.hpp>

#include <optional>

/// Pictures to and from the program whose OpenGL context a `Context` has adopted, without a trip
/// through the CPU. A texture's first row is the picture's bottom row, as is usual in OpenGL.
namespace gpgpu {

/// A copy of level 0 of a `GL_TEXTURE_2D`, as height x width x 4. It has floats if the texture has
/// more than 8 bits.
Array from_texture(const Context &gpu, unsigned texture, std::int64_t width, std::int64_t height,
                   Alpha alpha = Alpha::straight);

/// Fills level 0 of a `GL_TEXTURE_2D` of the picture's size. Grey fills the three colours.
void to_texture(const Array &picture, unsigned texture);

/// In pixels from the bottom left, as for `glViewport`.
struct Viewport {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Stretches a picture over a part of the framebuffer that the host has bound, by default its
/// viewport. It replaces what is there, and does not filter. The framebuffer has one draw buffer.
void draw(const Array &picture, std::optional<Viewport> where = {});

} // namespace gpgpu
