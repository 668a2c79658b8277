#include "core/fail.hpp"
#include "io/formats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <map>

namespace gpgpu::io {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";

/// What follows `'key':` in the header, which is a Python dictionary, up to one of `ends`.
std::string_view field(std::string_view header, std::string_view key, std::string_view ends) {
  const std::size_t start =
      header.find_first_not_of(" :'\"(", std::min(header.find(key), header.size()) + key.size());
  if (start == std::string_view::npos) {
    fail("the .npy header has no '{}'", key);
  }
  return header.substr(start, header.find_first_of(ends, start) - start);
}

Shape shape_in(std::string_view header) {
  const std::string_view tuple = field(header, "shape", ")");
  std::vector<std::int64_t> lengths;
  for (std::size_t at = 0; (at = tuple.find_first_not_of(" ,L", at)) != std::string_view::npos;) {
    const auto [end, error] =
        std::from_chars(tuple.data() + at, tuple.data() + tuple.size(), lengths.emplace_back());
    if (error != std::errc()) {
      fail("the .npy header has a damaged shape");
    }
    at = static_cast<std::size_t>(end - tuple.data());
  }
  return Shape(lengths);
}

struct Half {
  std::uint16_t bits;
};

float to_float(Half half, bool /*round*/) {
  const int exponent = half.bits >> 10 & 31;
  const auto fraction = static_cast<float>(half.bits & 1023);
  const float beyond = fraction == 0 ? INFINITY : NAN;
  const float size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  return std::copysign(exponent == 31 ? beyond : size, half.bits >> 15 != 0 ? -1.0F : 1.0F);
}

template <class Number> float to_float(Number number, bool round) {
  const auto value = static_cast<float>(number);
  bool is_kept = true;
  if constexpr (std::is_integral_v<Number> && sizeof(Number) > 2) {
    const auto size = number < Number{1} ? 0 - static_cast<std::uint64_t>(number)
                                         : static_cast<std::uint64_t>(number);
    is_kept =
        std::countl_zero(size) + std::countr_zero(size) >= 64 - std::numeric_limits<float>::digits;
  } else if constexpr (std::is_same_v<Number, double>) {
    is_kept = std::isinf(value) == std::isinf(number);
  }
  if (!is_kept && !round) {
    fail("float32 cannot hold the value {}; --round accepts the nearest that it can", number);
  }
  return value;
}

template <class Number>
void convert(ByteView data, bool swap, bool round, std::vector<float> &values) {
  for (std::size_t at = 0; at < values.size(); ++at) {
    std::array<std::uint8_t, sizeof(Number)> bytes{};
    std::memcpy(bytes.data(), &data[at * sizeof(Number)], sizeof(Number));
    if (swap) {
      std::reverse(bytes.begin(), bytes.end());
    }
    values[at] = to_float(std::bit_cast<Number>(bytes), round);
  }
}

struct Type {
  void (*convert)(ByteView, bool, bool, std::vector<float> &);
  std::size_t size;
};

template <class Number> constexpr Type type_of{convert<Number>, sizeof(Number)};

Type type_named(std::string_view code) {
  static const std::map<std::string_view, Type> types{
      {"b1", type_of<std::uint8_t>},  {"u1", type_of<std::uint8_t>},
      {"u2", type_of<std::uint16_t>}, {"u4", type_of<std::uint32_t>},
      {"u8", type_of<std::uint64_t>}, {"i1", type_of<std::int8_t>},
      {"i2", type_of<std::int16_t>},  {"i4", type_of<std::int32_t>},
      {"i8", type_of<std::int64_t>},  {"f2", type_of<Half>},
      {"f4", type_of<float>},         {"f8", type_of<double>},
      {"c8", type_of<float>},         {"c16", type_of<double>}};
  const auto found = types.find(code);
  if (found == types.end()) {
    fail("expected booleans, integers, floats or complex numbers of up to 64 bits, got text, "
         "records, objects or another NumPy type");
  }
  return found->second;
}

void reverse_axes(Numbers &numbers) {
  std::array<std::size_t, 3> lengths{1, 1, 1};
  std::copy(numbers.shape.begin(), numbers.shape.end(), lengths.begin());
  const std::size_t parts = numbers.is_complex ? 2 : 1;
  const std::vector<float> stored = numbers.values;
  auto out = numbers.values.begin();
  for (std::size_t i = 0; i < lengths[0]; ++i) {
    for (std::size_t j = 0; j < lengths[1]; ++j) {
      for (std::size_t k = 0; k < lengths[2]; ++k) {
        out = std::copy_n(&stored[((k * lengths[1] + j) * lengths[0] + i) * parts], parts, out);
      }
    }
  }
}

} // namespace

Numbers decode_npy(ByteView file, const LoadOptions &options) {
  const auto take = [&](std::uint64_t size) {
    if (size > file.size()) {
      fail("the .npy file is cut short: {} more bytes are expected, and there are {}", size,
           file.size());
    }
    return std::exchange(file, file.subspan(static_cast<std::size_t>(size)))
        .first(static_cast<std::size_t>(size));
  };
  const int version = take(magic.size() + 2)[magic.size()];
  if (version < 1 || version > 3) {
    fail("expected .npy version 1 to 3, got {}", version);
  }
  std::uint32_t header_size = 0;
  const ByteView size_bytes = take(version == 1 ? 2 : 4);
  std::memcpy(&header_size, size_bytes.data(), size_bytes.size());
  const std::string_view header = as_text(take(header_size));

  const std::string_view description = field(header, "descr", "'\"");
  const std::string_view code = description.substr(description.empty() ? 0 : 1);
  const Type type = type_named(code);
  Numbers numbers{.shape = shape_in(header),
                  .values = {},
                  .is_complex = code.starts_with('c'),
                  .level_bits = code == "u1" || code == "u2" ? static_cast<int>(8 * type.size) : 0};
  const auto count =
      static_cast<std::uint64_t>(numbers.shape.size()) * (numbers.is_complex ? 2 : 1);
  const ByteView data = take(count * type.size);
  numbers.values.resize(static_cast<std::size_t>(count));
  type.convert(data, description.starts_with('>'), options.round, numbers.values);
  if (field(header, "fortran_order", ",} ") == "True" && count > 0) {
    reverse_axes(numbers);
  }
  return numbers;
}

Bytes encode_npy(const Numbers &numbers) {
  constexpr std::size_t alignment = 64;
  std::string header =
      fmt::format("{}\1{:c}..{{'descr': '<{}', 'fortran_order': False, 'shape': {}, }}", magic, 0,
                  numbers.is_complex ? "c8" : "f4", numbers.shape);
  header.append(alignment - 1 - header.size() % alignment, ' ').append("\n");
  const auto size = static_cast<std::uint16_t>(header.size() - magic.size() - 4);
  std::memcpy(&header[magic.size() + 2], &size, sizeof size);
  const auto *first = reinterpret_cast<const std::uint8_t *>(numbers.values.data());
  Bytes file(header.begin(), header.end());
  file.insert(file.end(), first, first + numbers.values.size() * sizeof(float));
  return file;
}

} // namespace gpgpu::io
