#include "cli/run/inputs.hpp"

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

/// The first of its sources that can be read.
struct Waiting {
  std::vector<Source> sources;
  Item::Role role;
};

Item read(const Waiting &waiting, LoadOptions options) {
  Item item;
  for (const int page = options.page; const Source &source : waiting.sources) {
    item = {source.name(), {}, waiting.role};
    options.page = std::max(page, source.page);
    try {
      item.upload = [path = item.name, contents = io::read_contents(source.file, options)](
                        const Context &gpu) mutable {
        return io::upload(gpu, path, std::move(contents));
      };
      break;
    } catch (const std::exception &) {
      item = failed(std::move(item));
    }
  }
  return item;
}

Reader files(std::vector<Waiting> waiting, const LoadOptions &options) {
  return [waiting = std::move(waiting), options, next = std::size_t{0}]() mutable {
    return next < waiting.size() ? std::optional(read(waiting[next++], options)) : std::nullopt;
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
    std::vector<Waiting> waiting;
    if (request.reduce && share.own > 0) {
      waiting.push_back({plan.bare(), Item::Role::gives_shape});
    }
    count_ = 0;
    std::vector<Source> skipped;
    for (int place = 0; const Source &source : plan.bare()) {
      if (std::error_code absent;
          place++ % share.among != share.own ||
          (request.skip_existing && fs::exists(plan.output_for(source.name()), absent))) {
        skipped.push_back(source);
        continue;
      }
      if (!skipped.empty() && needs_previous) {
        waiting.push_back({{skipped.rbegin(), skipped.rend()}, Item::Role::is_previous});
      }
      skipped.clear();
      waiting.push_back({{source}, Item::Role::is_input});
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
