#include "cli/run/outputs.hpp"

#include "io/numbers.hpp"
#include "io/stages.hpp"

#include <gpgpu/image.hpp>

#include <cmath>
#include <cstdio>

namespace gpgpu::cli {
namespace {

namespace fs = std::filesystem;

void write_out(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    fail("standard output cannot be written");
  }
}

} // namespace

std::string as_lines(const Array &x) {
  const std::vector<float> values = x.to_vector();
  const std::int64_t per_line =
      x.shape().axes() < 2 ? x.size() : x.size() / std::max<std::int64_t>(x.shape()[0], 1);
  std::string text;
  auto value = values.begin();
  for (std::int64_t element = 1; element <= x.size(); ++element) {
    io::append_number(text, *value++);
    if (x.is_complex()) {
      text += std::signbit(*value) && !std::isnan(*value) ? "" : "+";
      io::append_number(text, *value++);
      text += 'j';
    }
    text += element % per_line == 0 ? '\n' : ' ';
  }
  return text;
}

void Outputs::add(const fs::path &name, const Array &result) {
  const fs::path path = plan_.output_for(name);
  Download next;
  if (std::error_code absent; request_.skip_existing && fs::exists(path, absent)) {
    return;
  }
  if (!path.empty()) {
    next = to_file(path, result);
  } else {
    next = request_.output == "-" ? to_frame(result) : to_text(name, result);
  }
  flush();
  waiting_ = std::move(next);
}

Outputs::Download Outputs::to_file(const fs::path &path, const Array &result) {
  plan_.expect_no_input_at(path);
  const auto saving = std::make_shared<io::Saving>(path, result, request_.save);
  if (saving->report().nans > 0) {
    progress_.say(
        fmt::format("{}: {} NaN value(s) saved as 0", path.string(), saving->report().nans));
  }
  if (std::error_code noticed_when_writing; path != request_.output) {
    fs::create_directories(path.parent_path(), noticed_when_writing);
  }
  return [this, saving]() -> Write {
    saving->download();
    return [this, saving] {
      const io::Bytes file = saving->encode();
      const auto postponed = interruptions_.postpone();
      saving->write(file);
    };
  };
}

Outputs::Download Outputs::to_frame(const Array &result) {
  const Array picture = io::picture_of(result);
  const RawFormat format = RawFormat::of(picture, request_.raw);
  if (!written_format_) {
    progress_.say(fmt::format("writing frames of {}", format.text()));
    written_format_ = format;
  }
  if (format != written_format_) {
    fail("expected a frame of {} like the first, got {}", written_format_->text(), format.text());
  }
  std::vector<Array> planes = format.planes_of(gpu_, picture);
  for (Array &plane : planes) {
    plane = quantize(plane, 8).eval();
  }
  return [format, planes]() -> Write {
    io::Bytes frame(format.bytes());
    std::span<std::uint8_t> rest = frame;
    for (const Array &plane : planes) {
      plane.read(rest.first(static_cast<std::size_t>(plane.size())));
      rest = rest.subspan(static_cast<std::size_t>(plane.size()));
    }
    return [frame = std::move(frame)] { write_out(io::as_text(frame)); };
  };
}

Outputs::Download Outputs::to_text(const fs::path &name, const Array &result) const {
  std::string label;
  if (plan_.is_batch()) {
    const bool has_rows = result.shape().axes() > 1 && result.shape()[0] > 1;
    label = io::printable((request_.raw || request_.frames > 0 ? name.stem() : name).string()) +
            (has_rows ? ":\n" : ": ");
  }
  return [label, started = result.eval()]() -> Write {
    return [text = label + as_lines(started)] { write_out(text); };
  };
}

void Outputs::wait_until_writing(std::size_t most) {
  for (; writing_.size() > most; progress_.advance()) {
    std::future<void> oldest = std::move(writing_.front());
    writing_.pop_front();
    progress_.attempt([&] { oldest.get(); });
  }
}

void Outputs::flush() {
  if (waiting_) {
    // One at a time keeps the order on standard output.
    wait_until_writing(plan_.output_for("").empty() ? 0 : 1);
    progress_.attempt(
        [&] { writing_.push_back(std::async(std::launch::async, std::exchange(waiting_, {})())); });
  }
}

void Outputs::finish() {
  flush();
  wait_until_writing(0);
}

} // namespace gpgpu::cli
