#include "cli/language/rows.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/io.hpp>

#include <fmt/format.h>

namespace gpgpu::cli {
namespace {

Filter filter_of(Args call, Filter otherwise) {
  const Term *given = call.find("filter");
  return given != nullptr
             ? Filter(given->choice({"lanczos", "cubic", "bilinear", "area", "nearest"}))
             : otherwise;
}

/// Null if it was left out.
const Term *positive(Args call, std::string_view name) {
  const Term *given = call.find(name);
  if (given != nullptr && !(given->number() > 0)) {
    throw Mistake{given->place, fmt::format("expected a positive {}", name)};
  }
  return given;
}

std::int64_t side(Args call, std::string_view name) {
  const Term *given = positive(call, name);
  return given != nullptr ? given->integer() : 0;
}

Array resized(Args call) {
  const Term *scale = positive(call, "scale");
  return resize(call.array("x"),
                {side(call, "width"), side(call, "height"), scale != nullptr ? scale->number() : 0,
                 filter_of(call, Filter::lanczos)});
}

WarpOptions warp_options(Args call) {
  return {side(call, "width"), side(call, "height"), filter_of(call, Filter::bilinear),
          border_of(call, Border::zero)};
}

Array through_table(Args call) {
  const auto *file = std::get_if<std::string>(&call["table"].value);
  if (file != nullptr) {
    call.session().watch(*file);
  }
  return file != nullptr ? lut(call.array("x"), *file) : lut(call.array("x"), call.array("table"));
}

template <Array (*function)(const Array &, int, Border)> Array with_radius(Args call) {
  return function(call.array("x"), *call.small_integer("radius"), border_of(call, Border::edge));
}

template <Array (*function)(const Array &, Border)> Array with_border(Args call) {
  return function(call.array("x"), border_of(call, Border::edge));
}

} // namespace

std::vector<Operation> image_operations() {
  // clang-format off
  return {
      {"Filters", "gaussian_blur", "x, sigma, border=edge", "Blurs out to 3 sigma, rounded up. The border is edge, zero, reflect or wrap.", "gaussian_blur([[0, 1, 0]], 0.5)", "0.1064508 0.7865707 0.1064508",
       [](Args call) { return gaussian_blur(call.array("x"), call.real("sigma"), border_of(call, Border::edge)); }},
      {"Filters", "box_blur", "x, radius, border=edge", "The mean of a square of 2 * radius + 1.", "box_blur([[0, 0.6, 0, 0]], 1)", "0.2 0.2 0.2 0", with_radius<box_blur>},
      {"Filters", "convolve", "x, kernel, border=edge", "Flips the kernel. A separable one takes two passes, and a large one the FFT.", "convolve([[0, 1, 0]], [0.2, 0.5, 0.3])", "0.2 0.5 0.3",
       [](Args call) { return convolve(call.array("x"), call.array("kernel"), border_of(call, Border::edge)); }},
      {"Filters", "sharpen", "x, sigma=1, amount=1, border=edge", "Adds amount times the difference from a Gaussian blur.", "sharpen([[0.4, 0.6, 0.4]], 0.5)", "0.3787098 0.6426859 0.3787098",
       [](Args call) { return sharpen(call.array("x"), call.real("sigma", 1), call.real("amount", 1), border_of(call, Border::edge)); }},
      {"Filters", "median_filter", "x, radius, border=edge", "The median of a square.", "median_filter([[0, 1, 0.2, 0.4]], 1)", "0 0.2 0.4 0.4", with_radius<median_filter>},
      {"Filters", "bilateral", "x, sigma_space, sigma_color, border=edge", "Blurs out to 1.5 sigma_space, and spares edges.", "bilateral([[0.2, 0.2, 1]], 1, 0.1)", "0.2 0.2 1",
       [](Args call) { return bilateral(call.array("x"), call.real("sigma_space"), call.real("sigma_color"), border_of(call, Border::edge)); }},
      {"Filters", "erode", "x, radius, border=edge", "The smallest of a square.", "erode([[0.2, 1, 1, 0.6]], 1)", "0.2 0.2 0.6 0.6", with_radius<erode>},
      {"Filters", "dilate", "x, radius, border=edge", "The largest of a square.", "dilate([[0, 0, 0.6, 0]], 1)", "0 0.6 0.6 0.6", with_radius<dilate>},
      {"Edges", "sobel", "x, border=edge", "Each channel's gradient magnitude, with the 1 2 1 kernel.", "sobel([[0, 0, 0.2]]) / 4", "0 0.2 0.2", with_border<sobel>},
      {"Edges", "laplacian", "x, border=edge", "The four neighbours less 4 times the centre.", "laplacian([[0, 0.2, 0]]) / 4", "0.05 -0.1 0.05", with_border<laplacian>},
      {"Edges", "canny", "x, low, high", "Thin edges where sobel of the grey passes high, followed while it passes low.", "canny([[0, 0, 0.4, 1, 1]], 0.1, 0.3)", "0 0 1 0 0",
       [](Args call) { return canny(call.array("x"), call.real("low"), call.real("high")); }},
      {"Edges", "distance_transform", "x", "The exact distance to the nearest pixel that is 0.", "distance_transform([[0, 1, 1], [1, 1, 1]])", "0 1 2; 1 1.414214 2.236068", of_x<distance_transform>},
      {"Edges", "label", "x, connectivity=8", "Numbers the regions that are not 0, in reading order.", "label([[1, 0, 1], [0, 0, 1]])", "1 0 2; 0 0 2",
       [](Args call) { return label(call.array("x"), call.small_integer("connectivity").value_or(8)); }},
      {"Geometry", "resize", "x, width=auto, height=auto, scale=auto, filter=lanczos", "One side keeps the proportions. The filter is lanczos, cubic, bilinear, area or nearest; all but the last antialias.", "resize([[0, 0.6, 1]], width=2, filter=area)", "0.2 0.866667",
       resized},
      {"Geometry", "fit", "x, width, height, filter=lanczos", "Shrinks into a box, and keeps the proportions.", "fit([[0, 0.4], [0.2, 1]], 1, 9, area)", "0.4",
       [](Args call) { return fit(call.array("x"), side(call, "width"), side(call, "height"), filter_of(call, Filter::lanczos)); }},
      {"Geometry", "crop", "x, left, top, width, height", "A rectangle within the picture.", "crop([[0, 0.2, 0.4], [0.6, 0.8, 1]], 1, 1, 2, 1)", "0.8 1",
       [](Args call) { return crop(call.array("x"), call["left"].integer(), call["top"].integer(), side(call, "width"), side(call, "height")); }},
      {"Geometry", "rotate", "x, degrees, *, width=auto, height=auto, filter=bilinear, border=zero", "Anticlockwise, on a canvas that holds the corners.", "rotate([[0, 0.2], [0.4, 0.6]], 90)", "0.2 0.6; 0 0.4",
       [](Args call) { return rotate(call.array("x"), call["degrees"].number(), warp_options(call)); }},
      {"Geometry", "warp", "x, matrix, width=auto, height=auto, filter=bilinear, border=zero", "The 2 x 3 or 3 x 3 matrix takes a source column and row to the output's.", "warp([[0.4, 0.8, 1]], [[1, 0, 0.5], [0, 1, 0]])", "0.2 0.6 0.9",
       [](Args call) { return warp(call.array("x"), call.array("matrix"), warp_options(call)); }},
      {"Geometry", "remap", "x, columns, rows, filter=bilinear, border=zero", "Each pixel comes from the position that two matrices hold for it.", "remap([[0, 0.4, 1]], [[2, 0.5]], 0)", "1 0.2",
       [](Args call) { return remap(call.array("x"), call.array("columns"), call.array("rows"), warp_options(call)); }},
      {"Colour", "gray", "x", "0.299 red + 0.587 green + 0.114 blue.", "gray(reshape([1, 0, 1], [1, 1, 3]))", "0.413", of_x<gray>},
      {"Colour", "invert", "x", "1 - x.", "invert([[0.2, 1]])", "0.8 0", of_x<invert>},
      {"Colour", "levels", "x, low, high, gamma=1", "Stretches low to high over 0 to 1, clips, and applies gamma.", "levels([[0, 0.4, 1]], 0.2, 0.6)", "0 0.5 1",
       [](Args call) { return levels(call.array("x"), call.real("low"), call.real("high"), call.real("gamma", 1)); }},
      {"Colour", "gamma", "x, gamma", "x ** (1 / gamma), so that above 1 brightens.", "gamma([[0.2, 1]], 2)", "0.447214 1",
       [](Args call) { return gamma(call.array("x"), call.real("gamma")); }},
      {"Colour", "saturation", "x, amount", "0 is grey, and 1 changes nothing.", "saturation(reshape([1, 0, 1], [1, 1, 3]), 0.5)", "0.7065 0.2065 0.7065",
       [](Args call) { return saturation(call.array("x"), call.real("amount")); }},
      {"Colour", "color_matrix", "x, matrix", "matrix @ [r, g, b]; a fourth column is added to that.", "color_matrix([[0.4]], [[1, 1, 0], [0, 1, 0], [0, 0, 0.5]])", "0.8 0.4 0.2",
       [](Args call) { return color_matrix(call.array("x"), call.array("matrix")); }},
      {"Colour", "to_hsv", "x", "Hue, saturation and value, each from 0 to 1.", "to_hsv(reshape([0.2, 0.8, 0.8], [1, 1, 3]))", "0.5 0.75 0.8", of_x<to_hsv>},
      {"Colour", "from_hsv", "x", "The way back.", "from_hsv(reshape([0.5, 0.75, 0.8], [1, 1, 3]))", "0.2 0.8 0.8", of_x<from_hsv>},
      {"Colour", "to_linear", "x", "From sRGB's values to amounts of light.", "to_linear([[0.6, 1]])", "0.318547 1", of_x<to_linear>},
      {"Colour", "to_srgb", "x", "The way back.", "to_srgb([[0.2, 1]])", "0.484529 1", of_x<to_srgb>},
      {"Colour", "lut", "x, table", "Looks colours up in a \"file.cube\", or in an array with a row for each step.", "lut([[0.4]], [[0, 1, 0], [1, 0, 0.5]])", "0.4 0.6 0.2", through_table},
      {"Colour", "threshold", "x, level", "x > level.", "threshold([[0.2, 0.6]], 0.5)", "0 1",
       [](Args call) { return threshold(call.array("x"), call["level"].operand(call.gpu())); }},
      {"Colour", "otsu", "x", "The level at which threshold parts the values best.", "otsu(as_picture([[0, 0.2, 0.8, 1]]))", "0.2", of_x<otsu>},
      {"Colour", "equalize", "x", "Spreads the values evenly over 0 to 1.", "equalize([[0.2, 0.4, 1]])", "0 0.5 1", of_x<equalize>},
      {"Colour", "composite", "top, bottom", "A picture with alpha over another of its size, or over a colour.", "composite(as_picture(reshape([1, 0.25], [1, 1, 2])), 0.2)", "0.4",
       [](Args call) { return composite(call.array("top"), call["bottom"].operand(call.gpu())); }},
      {"Colour", "quantize", "x, bits", "Clips to 0 to 1 and rounds to 2 ** bits levels.", "quantize([[0.2, 0.6, 1]], 2)", "0.333333 0.666667 1",
       [](Args call) { return quantize(call.array("x"), *call.small_integer("bits")); }},
      {"Colour", "as_picture", "x", "Takes an array as a picture. The levels of an 8- or 16-bit .npy are scaled to 0 to 1.", "as_picture([[0.2, 1]])", "0.2 1",
       of_x<as_picture>},
      {"Colour", "as_numbers", "x", "Takes a picture or levels as plain numbers, with alpha as one more channel.", "as_numbers([[0.2, 1]])", "0.2 1",
       of_x<as_numbers>},
  };
  // clang-format on
}

} // namespace gpgpu::cli
