#include "inspect/screen.hpp"

#include "inspect/lettering.hpp"
#include "ops/image/texels.hpp"

#include <cmath>

namespace gpgpu::inspect {
namespace {

constexpr Count text_scale = 2;

gl::Position scaled(Point size, double by) {
  return {static_cast<double>(size.x) * by, static_cast<double>(size.y) * by};
}

} // namespace

Screen::Screen(const Context &gpu, gl::Window &window)
    : gpu_(gpu), window_(window),
      backdrop_(
          ops::to_texels(gpu.image({1, 1}, std::array<std::uint8_t, 1>{32}), Precision::texel)) {}

void Screen::place(const ops::NodePtr &texels, gl::Position corner, gl::Position extent,
                   double right_edge) {
  const Point window = window_.size();
  const gl::Position size = scaled(texels->grid().cells(), 1);
  gpu_.engine()->present(
      texels, {.clip = rect_of({std::llround(std::min(right_edge, scaled(window, 1).x)), window.y}),
               .left = corner.x,
               .bottom = scaled(window, 1).y - corner.y - extent.y,
               .scale_x = extent.x / size.x,
               .scale_y = extent.y / size.y});
}

void Screen::begin(Point picture) {
  picture_ = picture;
  const Point window = window_.size();
  if (fits_) {
    const gl::Position room =
        scaled({std::max<Count>(window.x, 1), std::max<Count>(window.y - bar_height, 1)}, 1);
    zoom_ = std::min(room.x / scaled(picture, 1).x, room.y / scaled(picture, 1).y);
    corner_ = {(room.x - scaled(picture, zoom_).x) / 2, (room.y - scaled(picture, zoom_).y) / 2};
  }
  place(backdrop_, {}, scaled(window, 1), HUGE_VAL);
}

void Screen::draw(Exhibit &exhibit, double right_edge) {
  const gl::Position extent = scaled(picture_, zoom_);
  place(exhibit.texels(extent.x / scaled(exhibit.size(), 1).x), corner_,
        {extent.x, std::max(extent.y, 1.0)}, right_edge);
}

void Screen::write(std::string_view text, std::array<std::uint8_t, 3> background, bool at_top) {
  const Point window = window_.size();
  const Array strip =
      lettering(gpu_, text, std::max<Count>(ceil_div(window.x, text_scale), 1), background);
  const ops::NodePtr texels = ops::to_texels(strip, Precision::texel);
  const gl::Position extent = scaled(texels->grid().cells(), text_scale);
  place(texels, {0, at_top ? 0 : scaled(window, 1).y - extent.y}, extent, HUGE_VAL);
}

void Screen::write_at_bottom(std::string_view text) { write(text, {22, 32, 43}, false); }

void Screen::write_error(std::string_view text) { write(text, {140, 20, 20}, true); }

void Screen::zoom_by(double factor, gl::Position fixed) {
  const double zoom = std::clamp(zoom_ * factor, 1.0 / 8192, 8192.0);
  corner_ = {fixed.x + (corner_.x - fixed.x) * zoom / zoom_,
             fixed.y + (corner_.y - fixed.y) * zoom / zoom_};
  zoom_ = zoom;
  fits_ = false;
}

void Screen::pan_by(gl::Position shift) {
  corner_ = {corner_.x + shift.x, corner_.y + shift.y};
  fits_ = false;
}

std::optional<Point> Screen::pixel_at(gl::Position position, Point size) const {
  const gl::Position extent = scaled(picture_, zoom_);
  const gl::Position share{(position.x + 0.5 - corner_.x) / extent.x,
                           (position.y + 0.5 - corner_.y) / extent.y};
  if (share.x < 0 || share.x >= 1 || share.y < 0 || share.y >= 1) {
    return std::nullopt;
  }
  return Point{static_cast<Count>(share.x * scaled(size, 1).x),
               static_cast<Count>(share.y * scaled(size, 1).y)};
}

} // namespace gpgpu::inspect
