#include "cli/run/plan.hpp"

#include "cli/language/syntax.hpp"
#include "io/formats.hpp"

namespace gpgpu::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view placeholder = "{name}";

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments &&...arguments) {
  throw UsageError(fmt::format(message, std::forward<Arguments>(arguments)...));
}

fs::path resolved(const fs::path &path) {
  std::error_code error;
  const fs::path found = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : found;
}

std::vector<fs::path> files_in(const fs::path &folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder)) {
    if (!entry.is_directory() && !entry.path().filename().string().starts_with('.')) {
      files.push_back(entry.path());
    }
  }
  if (files.empty()) {
    fail("{}: the folder holds no files", folder.string());
  }
  std::sort(files.begin(), files.end());
  return files;
}

} // namespace

fs::path Source::name() const {
  return page == 0 ? file
                   : fs::path(file).replace_filename(fmt::format("{}-{:04}{}", file.stem().string(),
                                                                 page, file.extension().string()));
}

Plan::Plan(const RunRequest &request) : request_(request) {
  for (const std::string &input : request.inputs) {
    add_input(input);
  }
  check_inputs();
  is_batch_ =
      (is_batch_ || bare_.size() > 1 || request.raw || request.frames > 0) && !request.reduce;
  const std::string &output = request.output;
  if (output.empty() || output == "-") {
    if (request.skip_existing) {
      refuse("--skip-existing needs output files, from -o");
    }
    return;
  }
  const bool has_name = output.find(placeholder) != std::string::npos;
  std::error_code absent;
  writes_to_folder_ =
      !has_name && (fs::is_directory(output, absent) || !fs::path(output).has_filename() ||
                    (is_batch_ && !fs::path(output).has_extension()));
  if (is_batch_ != (has_name || writes_to_folder_) &&
      (is_batch_ || request.reduce || bare_.empty())) {
    refuse("{}", is_batch_ ? "with several inputs or frames, -o is a folder, holds {name}, or is - "
                             "for raw frames; or --reduce folds their results into one"
                           : "there is one result, so -o is one file");
  }
  check_outputs();
}

/// A file that exists is a file, even if its name has an equals sign.
void Plan::add_input(const std::string &input) {
  const std::string name = input.substr(0, input.find('='));
  std::error_code absent;
  std::vector<fs::path> files{input};
  if (name != input && is_name(name) && !fs::exists(input, absent)) {
    files[0] = input.substr(name.size() + 1);
    if (!named_.emplace(name, files[0]).second) {
      refuse("two files would be named '{}'", name);
    }
  } else {
    if (fs::is_directory(input, absent)) {
      files = files_in(input);
      is_batch_ = true;
    }
    for (const fs::path &file : files) {
      add_bare(file);
    }
  }
  std::transform(files.begin(), files.end(),
                 std::inserter(resolved_inputs_, resolved_inputs_.end()), resolved);
}

void Plan::add_bare(const fs::path &file) {
  int pages = 1;
  try {
    pages = request_.raw || request_.load.page > 0 ? 1 : count_pages(file);
  } catch (const Error &) {
    pages = 1; // It is reported when its turn comes.
  }
  for (int page = 1; page <= pages; ++page) {
    bare_.push_back({file, pages > 1 ? page : 0});
  }
}

void Plan::check_inputs() const {
  if (named_.contains("x") && !bare_.empty()) {
    refuse("two files would be named 'x'; name each one, as in a=FILE b=FILE");
  }
  if (request_.raw && bare_.size() != 1) {
    refuse("--raw reads frames from one file, or from standard input if that is given as -");
  }
  if (!request_.raw && std::any_of(bare_.begin(), bare_.end(),
                                   [](const Source &source) { return source.file == "-"; })) {
    refuse("standard input is read as raw frames; give their size and format with --raw");
  }
  if (request_.frames > 0 && (request_.raw || is_batch_ || bare_.size() > 1)) {
    refuse("--frames animates one input or none");
  }
  if (request_.reduce && bare_.empty() && request_.frames == 0) {
    refuse("--reduce needs files or --frames to fold");
  }
}

void Plan::check_outputs() const {
  std::map<fs::path, fs::path> sources;
  const bool is_one_by_one =
      !bare_.empty() && !request_.raw && !request_.reduce && request_.frames == 0;
  for (const Source &source : is_one_by_one ? bare_ : std::vector<Source>{{"frame.png"}}) {
    const fs::path input = source.name();
    const fs::path output = output_for(input);
    try {
      // In a folder the extension is the input's, and one odd file must not stop the rest.
      if (!writes_to_folder_) {
        io::writer_for(output);
      }
    } catch (const Error &error) {
      throw UsageError(error.what());
    }
    expect_no_input_at(output);
    if (const auto [first, is_new] = sources.emplace(resolved(output), input); !is_new) {
      refuse("{} and {} would both be written to {}", first->second.string(), input.string(),
             output.string());
    }
  }
}

void Plan::expect_no_input_at(const fs::path &output) const {
  if (!request_.overwrite && resolved_inputs_.contains(resolved(output))) {
    refuse("{} is an input; --overwrite allows replacing it", output.string());
  }
}

fs::path Plan::output_for(const fs::path &input) const {
  std::string output = request_.output == "-" ? "" : request_.output;
  if (writes_to_folder_) {
    return output / input.filename();
  }
  const std::string name = input.stem().string();
  for (std::size_t at = 0; (at = output.find(placeholder, at)) != std::string::npos;
       at += name.size()) {
    output.replace(at, placeholder.size(), name);
  }
  return output;
}

} // namespace gpgpu::cli
