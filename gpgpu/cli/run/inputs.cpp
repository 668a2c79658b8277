#include "cli/run/inputs.hpp"

#include <deque>
#include <fstream>
#include <iostream>

namespace gpgpu::cli {
namespace {

namespace fs = std::filesystem;

using Reader = std::function<std::optional<Item>()>;

/// Keeps the exception that is being handled for whoever uploads the item.
Item failed(Item item) {
  item.upload = [error = std::current_exception()](const Context &) -> io::Loaded {
    std::rethrow_exception(error);
  };
  return item;
}

struct Waiting {
  Source source;
  bool is_skipped = false;
};

Reader files(std::deque<Waiting> waiting, const LoadOptions &options) {
  return [waiting = std::move(waiting), options]() mutable -> std::optional<Item> {
    if (waiting.empty()) {
      return std::nullopt;
    }
    const Source source = waiting.front().source;
    Item item{source.name(), {}, waiting.front().is_skipped};
    LoadOptions own = options;
    own.page = std::max(options.page, source.page);
    waiting.pop_front();
    try {
      item.upload = [path = item.name,
                     contents = io::read_contents(source.file, own)](const Context &gpu) mutable {
        return io::upload(gpu, path, std::move(contents));
      };
      return item;
    } catch (const std::exception &) {
      return failed(std::move(item));
    }
  };
}

Reader frames(const fs::path &path, const RawFormat &format) {
  const auto file = path == "-" ? nullptr : std::make_shared<std::ifstream>(io::naming(path, [&] {
    return io::open_file(path);
  }));
  return [=, number = 0]() mutable -> std::optional<Item> {
    std::istream &stream = file ? *file : std::cin;
    io::Bytes frame(format.bytes());
    stream.read(reinterpret_cast<char *>(frame.data()), std::ssize(frame));
    if (stream.gcount() == 0 && !stream.bad() && number > 0) {
      return std::nullopt;
    }
    return Item{name_of_frame(++number), [format, number, bytes = stream.gcount(),
                                          frame = std::move(frame)](const Context &gpu) {
                  if (bytes != std::ssize(frame)) {
                    fail("frame {} ends after {} of the {} bytes of {}", number, bytes,
                         frame.size(), format.text());
                  }
                  return format.picture_of(gpu, frame);
                }};
  };
}

} // namespace

fs::path name_of_frame(std::int64_t number) { return fmt::format("{:06}.png", number); }

Inputs::Inputs(const RunRequest &request, const Plan &plan, Share share, bool needs_previous) {
  if (request.raw) {
    read_ = frames(plan.bare()[0].file, *request.raw);
  } else {
    std::deque<Waiting> waiting;
    count_ = 0;
    std::optional<Source> skipped;
    for (int place = 0; const Source &source : plan.bare()) {
      if (std::error_code absent;
          place++ % share.among != share.own ||
          (request.skip_existing && fs::exists(plan.output_for(source.name()), absent))) {
        skipped = source;
        continue;
      }
      if (skipped && needs_previous) {
        waiting.push_back({*skipped, true});
      }
      skipped.reset();
      waiting.push_back({source});
      ++*count_;
    }
    read_ = files(std::move(waiting), request.load);
  }
  ahead_ = std::async(std::launch::async, std::ref(read_));
}

bool Inputs::is_ready() const {
  return ahead_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

std::optional<Item> Inputs::next() {
  std::optional<Item> item = ahead_.get();
  if (item) {
    ahead_ = std::async(std::launch::async, std::ref(read_));
  }
  return item;
}

} // namespace gpgpu::cli
