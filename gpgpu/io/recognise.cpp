#include "io/stages.hpp"

// Which format a file has, by its content alone.
namespace gpgpu::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

bool is_tiff(const fs::path &path) {
  std::array<char, 4> start{};
  if (std::error_code absent; fs::is_regular_file(path, absent)) { // A pipe can be read only once.
    std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  }
  const std::string_view magic(start.data(), start.size());
  return magic == "II*\0"sv || magic == "MM\0*"sv || magic == "II+\0"sv || magic == "MM\0+"sv;
}

bool is_netpbm(std::string_view text) {
  Words words(text, '#');
  const std::string_view magic = words.next_as_it_is();
  if (!text.starts_with('P') || magic.size() != 2 ||
      "123456fF"sv.find(magic[1]) == std::string_view::npos) {
    return false;
  }
  return number_in<std::int64_t>(words.next())
      .has_value(); // Or it is a table with a column named P1.
}

/// It has no magic number, but starts with two bytes that no text has.
bool is_tga(ByteView file) {
  return file.size() >= 18 && file[1] <= 1 && file[2] % 8 >= 1 && file[2] % 8 <= 3 && file[2] < 12;
}

void refuse_known_others(std::string_view text) {
  const auto starts = [&](std::string_view magic, std::size_t at = 0) {
    return text.substr(std::min(at, text.size())).starts_with(magic);
  };
  if (starts("PK\3\4") && text.find(".npy") != std::string_view::npos) {
    fail("a .npz holds several arrays; export one with numpy.save('a.npy', "
         "numpy.load(FILE)[NAME]), or unzip it");
  }
  if (starts("PK\3\4") || starts("\xD0\xCF\x11\xE0")) {
    fail("a spreadsheet or an archive is not read; export the sheet as CSV");
  }
  if (starts("MATLAB ") && text.find('\0') != std::string_view::npos) {
    fail("a .mat file is not read; export the matrix with writematrix(A, 'a.csv')");
  }
  if (starts("\x1F\x8B")) {
    fail("the file is compressed; unpack it with gunzip first");
  }
  if (starts("\xFF\xFE") || starts("\xFE\xFF")) {
    fail("the text is UTF-16; save it as UTF-8, or as CSV");
  }
  if (starts("WEBP", 8) || starts("ftyp", 4)) {
    fail("WebP, HEIC, AVIF and video files are not read; convert to PNG, or send raw frames from "
         "ffmpeg");
  }
  if (text.empty() || text.find('\0') != std::string_view::npos) {
    fail("expected a picture, a table, or a .npy or Matrix Market file, got {}",
         text.empty() ? "an empty file" : "other binary data");
  }
}

Contents decoded(ByteView file, const LoadOptions &options) {
  const std::string_view text = as_text(file);
  if (text.starts_with("\x89PNG")) {
    return decode_png(file);
  }
  if (text.starts_with("\xFF\xD8\xFF")) {
    return decode_jpeg(file);
  }
  if (text.starts_with("\x93NUMPY")) {
    return decode_npy(file, options);
  }
  if (text.starts_with("BM") && text.substr(0, 18).find('\0') != std::string_view::npos) {
    return decode_with_stb(file, "BMP");
  }
  if (text.starts_with("GIF87a") || text.starts_with("GIF89a")) {
    return decode_with_stb(file, "GIF");
  }
  if (text.starts_with("#?RADIANCE") || text.starts_with("#?RGBE")) {
    return decode_with_stb(file, "HDR");
  }
  if (is_tga(file)) {
    return decode_with_stb(file, "TGA");
  }
  if (is_netpbm(text)) {
    return decode_netpbm(file);
  }
  refuse_known_others(text);
  if (lower_case(text.substr(0, 200)).find("%matrixmarket") != std::string::npos) {
    return decode_matrix_market(file, options);
  }
  return decode_table(file, options);
}

} // namespace

Contents read_contents(const fs::path &path, const LoadOptions &options) {
  return naming(path, [&]() -> Contents {
    const std::vector<std::uint64_t> pages =
        is_tiff(path) ? tiff_pages(path) : std::vector<std::uint64_t>();
    if (pages.empty()) {
      return decoded(read_file(path), options);
    }
    if (options.page < (pages.size() > 1 ? 1 : 0) || options.page > std::ssize(pages)) {
      fail("the file has {0} page(s); pick one from 1 to {0} with --page", pages.size());
    }
    return decode_tiff(path, pages[std::max(options.page - 1, 0)]);
  });
}

} // namespace gpgpu::io

int gpgpu::count_pages(const std::filesystem::path &path) {
  return io::is_tiff(path)
             ? static_cast<int>(io::naming(path, [&] { return io::tiff_pages(path); }).size())
             : 1;
}
