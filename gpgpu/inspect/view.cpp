#include "core/fail.hpp"
#include "core/finally.hpp"
#include "inspect/screen.hpp"
#include "io/words.hpp"

#include <gpgpu/inspect.hpp>
#include <gpgpu/io.hpp>

#include <cmath>

namespace gpgpu {
namespace {

using inspect::Exhibit;
using Frames = std::function<Array(std::int64_t)>;

constexpr std::string_view keys = "wheel + -: zoom   drag: pan   f: fit   1: actual size\n"
                                  "b: before left of the pointer   s: screenshot\n"
                                  "space: pause   right arrow: step   r: restart   q: quit";

/// Large enough to read, in the picture's proportions if those are not extreme.
Point window_for(Point picture) {
  const double zoom =
      std::min(1280.0 / static_cast<double>(picture.x), 800.0 / static_cast<double>(picture.y));
  const auto side = [&](Count length, Count least) {
    return std::max<Count>(
        std::llround(static_cast<double>(length) * (zoom > 1 ? std::floor(zoom) : zoom)), least);
  };
  return {side(picture.x, 900), side(picture.y, 300) + inspect::Screen::bar_height};
}

class Viewer {
public:
  Viewer(const Context &gpu, gl::Window &window, const Frames &frames, const ViewOptions &options)
      : window_(window), frames_(frames), options_(options), screen_(gpu, window),
        paused_(options.paused) {
    if (options.before) {
      before_.emplace(*options.before);
    }
  }

  void run() {
    constexpr Seconds between_looks{0.1};
    compute(0);
    window_.show(options_.title, window_for(result_ ? result_->size() : Point{640, 360}));
    const Finally hidden([&] { window_.hide(); });
    while (!is_closed_) {
      if (std::exchange(needs_redraw_, false)) {
        draw();
      }
      const Seconds period{1 / options_.fps};
      react(window_.wait(is_running() ? std::min(period - since_frame_.elapsed(), between_looks)
                                      : between_looks));
      if (options_.has_changed && options_.has_changed()) {
        compute(number_);
      } else if (is_running() && since_frame_.elapsed() >= period) {
        compute(number_ + 1);
      }
    }
  }

private:
  [[nodiscard]] bool moves() const { return !options_.moves || options_.moves(); }
  [[nodiscard]] bool is_running() const { return !paused_ && error_.empty() && moves(); }

  void compute(std::int64_t number) {
    since_frame_ = {};
    needs_redraw_ = true;
    number_ = number;
    try {
      result_ = Exhibit(frames_(number));
      error_.clear();
    } catch (const Error &error) {
      error_ = io::printable(error.what());
      fmt::print(stderr, "gpgpu: {}\n", error_);
    }
  }

  void react(const gl::Activity &activity) {
    pointer_ = activity.pointer;
    is_closed_ = activity.wants_to_close;
    needs_redraw_ =
        needs_redraw_ || activity.needs_redraw || activity.scrolled != 0 || !activity.typed.empty();
    if (activity.scrolled != 0) {
      screen_.zoom_by(std::exp2(activity.scrolled / 4), pointer_);
    }
    if (activity.dragged.x != 0 || activity.dragged.y != 0) {
      screen_.pan_by(activity.dragged);
    }
    for (const char key : io::lower_case(activity.typed)) {
      notice_.clear();
      press(key);
    }
  }

  void press(char key) {
    switch (key) {
    case '+':
    case '=': screen_.zoom_by(2, pointer_); break;
    case '-': screen_.zoom_by(0.5, pointer_); break;
    case '1': screen_.zoom_by(1 / screen_.zoom(), pointer_); break;
    case 'f': screen_.fit(); break;
    case 'b':
      compares_ = before_ && !compares_;
      notice_ = before_ ? "" : "there is no input to compare with";
      break;
    case ' ': paused_ = !paused_; break;
    case '.':
      paused_ = true;
      compute(number_ + (moves() && error_.empty() ? 1 : 0));
      break;
    case 'r': compute(0); break;
    case 's': save_screenshot(); break;
    case 'q': is_closed_ = true; break;
    default: notice_ = keys;
    }
  }

  void save_screenshot() {
    std::string file;
    for (int number = 1; file.empty() || std::filesystem::exists(file); ++number) {
      file = fmt::format("gpgpu-{:04}.png", number);
    }
    try {
      if (!result_) {
        fail("there is no picture to save");
      }
      save(file, result_->picture());
      notice_ = fmt::format("saved {}", file);
    } catch (const Error &error) {
      notice_ = error.what();
    }
    fmt::print(stderr, "gpgpu: {}\n", notice_);
  }

  [[nodiscard]] std::string status() const {
    const bool is_before = compares_ && result_;
    std::string text =
        moves() ? fmt::format("frame {}{}  ", number_, paused_ ? " paused" : "") : "";
    const std::optional<Point> pixel =
        result_ ? screen_.pixel_at(pointer_, result_->size()) : std::nullopt;
    if (!pixel) {
      return text + fmt::format("{}  {:.0f}%  h: help", result_ ? result_->caption() : "",
                                100 * screen_.zoom());
    }
    if (is_before) {
      text += fmt::format("before {}\nafter ",
                          before_->value_at(*screen_.pixel_at(pointer_, before_->size())));
    }
    return text + result_->value_at(*pixel);
  }

  void draw() {
    screen_.begin(result_ ? result_->size() : Point{1, 1});
    if (result_) {
      screen_.draw(*result_);
    }
    if (result_ && compares_) {
      screen_.draw(*before_, pointer_.x);
    }
    if (!error_.empty()) {
      screen_.write_error(error_);
    }
    screen_.write_at_bottom(fmt::format("{}\n{}", notice_, status()));
    window_.swap();
  }

  gl::Window &window_;
  const Frames &frames_;
  const ViewOptions &options_;
  inspect::Screen screen_;
  std::optional<Exhibit> before_;
  std::optional<Exhibit> result_;
  std::int64_t number_ = 0;
  Stopwatch since_frame_;
  gl::Position pointer_;
  std::string error_;
  std::string notice_;
  bool paused_;
  bool compares_ = false;
  bool needs_redraw_ = true;
  bool is_closed_ = false;
};

} // namespace

void view(const Context &gpu, const Frames &frame, const ViewOptions &options) {
  gl::Window *window = gpu.engine()->device().native().window();
  if (window == nullptr) {
    fail("view: expected a Context that was opened with the device 'window'");
  }
  if (!(options.fps > 0)) {
    fail("view: expected a positive fps, got {}", options.fps);
  }
  const gl::Device::Turn turn(gpu.engine()->device());
  Viewer(gpu, *window, frame, options).run();
}

} // namespace gpgpu
