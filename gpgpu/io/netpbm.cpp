#include "io/formats.hpp"

// PBM, PGM and PPM, as text or binary, and PFM.
namespace gpgpu::io {
namespace {

/// The `count` bytes after the one white space that ends the header.
ByteView raster(const Words &words, std::size_t count) {
  std::string_view rest = words.rest();
  rest.remove_prefix(rest.starts_with("\r\n") && rest.size() == count + 2
                         ? 2
                         : std::min<std::size_t>(rest.size(), 1));
  if (rest.size() < count) {
    fail("the picture is cut short: expected {} bytes of pixels, got {}", count, rest.size());
  }
  return {reinterpret_cast<const std::uint8_t *>(rest.data()), count};
}

/// Between PFM's rows, which start at the bottom, and ours.
Bytes upside_down(ByteView samples, std::int64_t height) {
  const std::size_t row = samples.size() / static_cast<std::size_t>(height);
  Bytes turned;
  for (std::size_t end = samples.size(); end > 0; end -= row) {
    turned.insert(turned.end(), samples.begin() + (end - row), samples.begin() + end);
  }
  return turned;
}

void reverse_each(Bytes &samples, std::size_t size) {
  for (auto sample = samples.begin(); sample != samples.end(); sample += size) {
    std::reverse(sample, sample + size);
  }
}

void read_floats(Words &words, Picture &picture) {
  const bool is_big_endian = words.number("a scale", -1e30, 1e30) > 0;
  picture.depth = 32;
  picture.samples = upside_down(raster(words, picture.bytes()), picture.height);
  if (is_big_endian) {
    reverse_each(picture.samples, sizeof(float));
  }
}

/// A set bit is black.
void read_bits(const Words &words, Picture &picture, bool is_text) {
  if (is_text) {
    Words rest = words;
    while (picture.samples.size() < picture.bytes()) {
      const std::string_view bits = rest.next();
      if (bits.empty() || bits.find_first_not_of("01") != std::string_view::npos) {
        rest.expected("0 or 1");
      }
      std::transform(bits.begin(), bits.end(), std::back_inserter(picture.samples),
                     [](char bit) { return bit == '0' ? 255 : 0; });
    }
    picture.samples.resize(picture.bytes());
    return;
  }
  const std::int64_t row = (picture.width + 7) / 8;
  const ByteView bits = raster(words, static_cast<std::size_t>(row * picture.height));
  for (std::int64_t y = 0; y < picture.height; ++y) {
    for (std::int64_t x = 0; x < picture.width; ++x) {
      picture.samples.push_back((bits[y * row + x / 8] << x % 8 & 128) != 0 ? 0 : 255);
    }
  }
}

void read_levels(Words &words, Picture &picture, bool is_text) {
  const unsigned white = words.number("a largest value from 1 to 65535", 1U, 65535U);
  const std::size_t count = picture.bytes();
  const ByteView binary = is_text ? ByteView() : raster(words, count * (white > 255 ? 2 : 1));
  picture.depth = 255 % white == 0 ? 8 : 16;
  if (!is_text && white == 255) {
    picture.samples.assign(binary.begin(), binary.end());
    return;
  }
  for (std::size_t at = 0; at < count; ++at) {
    unsigned level = 0;
    if (is_text) {
      level = words.number("a level", 0U, white);
    } else {
      level = white > 255 ? binary[2 * at] * 256U + binary[2 * at + 1] : binary[at];
    }
    if (level > white) {
      fail("a level of {} is above the picture's largest, {}", level, white);
    }
    const unsigned scaled = (level * ((1U << picture.depth) - 1) + white / 2) / white;
    for (int shift = 0; shift < picture.depth; shift += 8) {
      picture.samples.push_back(static_cast<std::uint8_t>(scaled >> shift));
    }
  }
}

Bytes with_header(const std::string &header, const Bytes &samples) {
  Bytes file(header.begin(), header.end());
  file.insert(file.end(), samples.begin(), samples.end());
  return file;
}

} // namespace

Picture decode_netpbm(ByteView file) {
  Words words(as_text(file), '#');
  words.choice({"p1", "p2", "p3", "p4", "p5", "p6", "pf"});
  const char kind = *(words.rest().data() - 1);
  Picture picture{.channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1};
  picture.width = words.number<std::int64_t>("a width", 1, Shape::max_size);
  picture.height = words.number<std::int64_t>("a height", 1, Shape::max_size);
  expect_pixels_within_limit(picture.width, picture.height, file.size());
  if (kind == 'f' || kind == 'F') {
    read_floats(words, picture);
  } else if (kind == '1' || kind == '4') {
    read_bits(words, picture, kind == '1');
  } else {
    read_levels(words, picture, kind < '4');
  }
  return picture;
}

Bytes encode_netpbm(const Picture &picture) {
  if (picture.depth == 32) {
    return with_header(fmt::format("P{}\n{} {}\n-1.0\n", picture.is_grey() ? 'f' : 'F',
                                   picture.width, picture.height),
                       upside_down(picture.samples, picture.height));
  }
  Bytes samples = picture.samples;
  reverse_each(samples, picture.depth / 8);
  return with_header(fmt::format("P{}\n{} {}\n{}\n", picture.is_grey() ? 5 : 6, picture.width,
                                 picture.height, (1 << picture.depth) - 1),
                     samples);
}

} // namespace gpgpu::io
