#include "core/rect.hpp"
#include "inspect/report_page.hpp"

#include <gpgpu/inspect.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

namespace gpgpu {
namespace {

using Json = nlohmann::json;
using Stored = Explanation::Stored;

constexpr Count most_sample_bytes = 2'400'000;
constexpr std::size_t most_glsl_bytes = 1'200'000;

std::string base64(std::span<const std::byte> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const auto at = [&](std::size_t n) {
    return n < bytes.size() ? std::to_integer<unsigned>(bytes[n]) : 0U;
  };
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    text += digits[(at(bit / 8) << 8U | at(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
  }
  return text;
}

/// With the sample thinned out until it takes at most `most_bytes`.
Json json_of(const Stored &stored, Count most_bytes) {
  const Shape &shape = stored.sample_shape;
  const Count element_bytes = shape[2] * (stored.holds_levels ? 1 : 4);
  Count step = 1;
  while (ceil_div(shape[0], step) * ceil_div(shape[1], step) * element_bytes > most_bytes) {
    ++step;
  }
  std::vector<float> values;
  for (Count row = 0; row < shape[0]; row += step) {
    for (Count column = 0; column < shape[1]; column += step) {
      const auto first = stored.sample.begin() + (row * shape[1] + column) * shape[2];
      values.insert(values.end(), first, first + shape[2]);
    }
  }
  std::vector<std::uint8_t> levels(stored.holds_levels ? values.size() : 0);
  std::transform(values.begin(), values.begin() + std::ssize(levels), levels.begin(),
                 [](float value) { return value > 0 ? std::lround(value * 255) : 0; });
  return {{"name", stored.name},
          {"shape", std::vector(stored.shape.begin(), stored.shape.end())},
          {"storage", stored.storage},
          {"rows", ceil_div(shape[0], step)},
          {"columns", ceil_div(shape[1], step)},
          {"channels", shape[2]},
          {"rowStep", stored.row_step * step},
          {"columnStep", stored.column_step * step},
          {"levels", stored.holds_levels},
          {"data", stored.holds_levels ? base64(as_bytes(std::span(levels)))
                                       : base64(as_bytes(std::span(values)))}};
}

/// Numbers things in the order of their first mention.
template <class Thing> class Numbering {
public:
  std::size_t of(const Thing &thing) {
    const auto [entry, is_new] = numbers_.emplace(thing, all_.size());
    if (is_new) {
      all_.push_back(thing);
    }
    return entry->second;
  }
  [[nodiscard]] const std::vector<Thing> &all() const { return all_; }

private:
  std::map<Thing, std::size_t> numbers_;
  std::vector<Thing> all_;
};

} // namespace

std::string Explanation::html() const {
  Json data{{"title", title},
            {"device", device},
            {"count", pass_count},
            {"upload", upload.count()},
            {"compile", compile.count()},
            {"draw", draw.count()},
            {"readBack", read_back.count()},
            {"passes", Json::array()}};
  Numbering<const Stored *> arrays;
  Numbering<std::string_view> shaders;
  for (const Pass &pass : passes) {
    Json inputs = Json::array();
    for (const auto &input : pass.inputs) {
      inputs.push_back(arrays.of(input.get()));
    }
    data["passes"].push_back({{"number", pass.number},
                              {"operations", pass.operations},
                              {"cut", pass.cut},
                              {"inputs", inputs},
                              {"output", arrays.of(pass.output.get())},
                              {"shader", shaders.of(pass.glsl)},
                              {"targets", pass.targets},
                              {"draws", pass.draws},
                              {"compile", pass.compile.count()},
                              {"draw", pass.draw.count()}});
  }
  // The arrays at both ends are looked at most, and get the most room.
  const auto count = std::ssize(arrays.all());
  const auto share = [&](Count n) { return 1000 / (2 + std::min(n, 4 * (count - 1 - n))) + 2; };
  Count shares = 0;
  for (Count n = 0; n < count; ++n) {
    shares += share(n);
  }
  for (Count n = 0; n < count; ++n) {
    data["arrays"].push_back(
        json_of(*arrays.all()[n], std::max<Count>(most_sample_bytes * share(n) / shares, 16)));
  }
  for (const std::string_view glsl : shaders.all()) {
    const std::size_t room = most_glsl_bytes / shaders.all().size();
    data["shaders"].push_back(std::string(glsl.substr(0, room)) +
                              (glsl.size() > room ? "\n// The listing as text has the rest." : ""));
  }
  constexpr std::string_view gap = "\"THE DATA\"";
  const std::string_view page = inspect::report_page();
  std::string html(page.substr(0, page.find(gap)));
  // No text of the user's can end the script.
  for (const char character : data.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    html += character == '<' ? std::string_view("\\u003c") : std::string_view(&character, 1);
  }
  return html.append(page.substr(page.find(gap) + gap.size()));
}

} // namespace gpgpu
