#include "cli/run/tally.hpp"

#include "core/fail.hpp"
#include "ops/value.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace gpgpu::cli {
namespace {

using Json = nlohmann::json;

Json packed(const Array &x) {
  const std::vector<float> values = x.to_vector();
  const auto *bytes = reinterpret_cast<const std::uint8_t *>(values.data());
  const ops::Meaning &meaning = x.value().meaning;
  return {{"shape", std::vector(x.shape().begin(), x.shape().end())},
          {"values", Json::binary({bytes, bytes + sizeof(float) * values.size()})},
          {"complex", x.is_complex()},
          {"kind", meaning.kind},
          {"depth", meaning.info.depth},
          {"alpha", meaning.info.alpha}};
}

Array unpacked(const Context &gpu, const Json &array) {
  const Shape shape(array["shape"].get<std::vector<std::int64_t>>());
  const std::vector<std::uint8_t> &bytes = array["values"].get_binary();
  const auto of = [&]<class Element>(Element) {
    std::vector<Element> values(bytes.size() / sizeof(Element));
    std::memcpy(static_cast<void *>(values.data()), bytes.data(), bytes.size());
    return gpu.array(shape, values).value();
  };
  ops::Value value = array["complex"] ? of(std::complex<float>()) : of(0.0F);
  value.meaning.kind = array["kind"];
  value.meaning.info.depth = array["depth"];
  value.meaning.info.alpha = array["alpha"];
  return Array(std::move(value));
}

} // namespace

std::optional<Tally> collect(Ranks &ranks, const Context &gpu, const Tally &own,
                             std::optional<Stack> &stack) {
  const DeviceInfo device = gpu.info();
  Json report{
      {"files", own.files},
      {"failures", own.failures},
      {"device", fmt::format("{}{}{}", device.name, device.render_node.empty() ? "" : " at ",
                             device.render_node)}};
  if (const std::optional<Array> part =
          stack && ranks.own() != 0 ? stack->result() : std::nullopt) {
    report["part"] = packed(*part);
    report["folded"] = stack->count();
  }
  std::string bytes;
  Json::to_msgpack(report, bytes);
  const std::vector<std::string> reports = ranks.gather(bytes);
  Tally all;
  for (std::size_t rank = 0; rank < reports.size(); ++rank) {
    const Json theirs = Json::from_msgpack(reports[rank]);
    fmt::print(stderr, "gpgpu: rank {} had {} file(s) on {}\n", rank,
               theirs["files"].get<std::size_t>(), theirs["device"].get<std::string>());
    all.files += theirs["files"].get<std::size_t>();
    all.failures.insert(all.failures.end(), theirs["failures"].begin(), theirs["failures"].end());
    if (theirs.contains("part")) {
      stack->add(unpacked(gpu, theirs["part"]), theirs["folded"]);
    }
  }
  std::sort(all.failures.begin(), all.failures.end());
  return reports.empty() ? std::nullopt : std::optional(all);
}

} // namespace gpgpu::cli
