#include "cli/run/evaluation.hpp"

namespace gpgpu::cli {

Evaluation::Evaluation(const Context &gpu, const Formula &formula, const RunRequest &request,
                       const Plan &plan, Calls calls, Session session)
    : gpu_(gpu), formula_(formula), request_(request), plan_(plan), calls_(calls),
      session_(std::move(session)),
      keeps_previous_(formula.mentions("prev") && !plan.named().contains("prev")) {
  for (const auto &[name, path] : plan.named()) {
    named_[name] = load_any(gpu, path, request.load);
  }
}

void Evaluation::take(io::Loaded x) {
  const auto *array = std::get_if<Array>(&x);
  if (array != nullptr && std::exchange(last_shape_, array->shape()) != array->shape()) {
    gpu_.trim(); // Textures of other sizes would pile up.
  }
  if (keeps_previous_) {
    previous_ = x_.value_or(x);
  }
  x_ = std::move(x);
}

void Evaluation::take_only_input() {
  if (plan_.bare().size() > 1) {
    throw UsageError(fmt::format("expected one file to be x, got {}", plan_.bare().size()));
  }
  if (!request_.start.empty()) {
    Bindings known = named_;
    if (!plan_.bare().empty()) {
      known["x"] = load_any(gpu_, plan_.bare()[0].file, request_.load);
    }
    start_ = Formula(request_.start).evaluate(gpu_, known).eval();
  } else if (!plan_.bare().empty()) {
    start_ = load_any(gpu_, plan_.bare()[0].file, request_.load);
  } else if (auto named = named_.extract("x"); named) {
    start_ = std::move(named.mapped());
  } else if (request_.iterate) {
    throw UsageError("--iterate needs a first x: a file, or an expression from --start");
  }
  if (start_) {
    take(*start_);
  }
}

std::optional<Array> Evaluation::input() const {
  const Array *array = start_ ? std::get_if<Array>(&*start_) : nullptr;
  return array != nullptr ? std::optional(*array) : std::nullopt;
}

Array Evaluation::frame(std::int64_t number) {
  if (request_.iterate && number == 0) {
    x_.reset();
    take(*start_);
  } else if (request_.iterate && last_frame_ && last_frame_->first < number) {
    take(std::exchange(last_frame_, {})->second);
  }
  // Each input is freed as soon as the passes have read it.
  Bindings bindings = calls_ == Calls::one ? std::move(named_) : named_;
  if (x_) {
    bindings["x"] = start_ || keeps_previous_ ? *x_ : *std::exchange(x_, {});
  }
  if (previous_) {
    bindings["prev"] = *previous_;
  }
  session_.begin(number);
  Array result = formula_.evaluate(gpu_, bindings, session_);
  expect_all_used(bindings);
  if (request_.iterate) {
    last_frame_.emplace(number, result.eval());
  }
  return result;
}

void Evaluation::expect_all_used(const Bindings &bindings) const {
  for (const auto &[name, value] : bindings) {
    if (formula_.mentions(name) || (name == "x" && keeps_previous_) ||
        (!request_.start.empty() && name != "x" && Formula(request_.start).mentions(name))) {
      continue;
    }
    const auto path = plan_.named().find(name);
    throw UsageError(
        fmt::format("the expression never uses '{}', which is {}", name,
                    path != plan_.named().end()
                        ? path->second.string()
                        : (plan_.bare().empty() ? request_.start : plan_.bare()[0].file.string())));
  }
}

} // namespace gpgpu::cli
