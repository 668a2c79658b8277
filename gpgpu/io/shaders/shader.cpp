#include "io/file.hpp"
#include "io/shaders/uniforms.hpp"
#include "io/stages.hpp"
#include "io/words.hpp"
#include "ops/image/texels.hpp"
#include "shader/arithmetic.hpp"

#include <gpgpu/gpgpu.hpp>
#include <gpgpu/shader.hpp>

#include <fmt/ranges.h>

#include <cmath>
#include <set>

namespace gpgpu {
namespace {

using io::Effect;
using ops::NodePtr;

Effect read_effect(const std::filesystem::path &file) {
  return io::naming(file, [&] {
    const std::string text(without_byte_order_mark(io::as_text(io::read_file(file))));
    if (text.empty() || text.find('\0') != std::string::npos) {
      fail("expected a shader as UTF-8 text");
    }
    std::optional<Effect> isf = io::read_isf(file, text);
    return isf ? std::move(*isf) : io::read_glsl(file, text);
  });
}

/// What the user gave for one frame.
struct Arguments {
  std::map<std::string, Array> images;
  std::map<std::string, std::vector<double>> numbers;
  /// It decides the size and the depth of the result.
  std::optional<Array> first_picture;
};

[[noreturn]] void fail_at_unknown_input(const Effect &effect, const std::string &name) {
  std::vector<std::string> known;
  for (const Effect::Parameter &parameter : effect.parameters) {
    if (!parameter.name.starts_with('_') && effect.uses(parameter.name)) {
      known.push_back(parameter.name);
    }
  }
  fail("it has no input '{}'; it has {}", name,
       known.empty() ? "none" : fmt::format("{}", fmt::join(known, ", ")));
}

Arguments arguments_of(const Effect &effect, std::span<const Array> pictures,
                       const Inputs &inputs) {
  Arguments arguments;
  for (const Input &input : inputs) {
    const Effect::Parameter *parameter = effect.find(input.name);
    if (parameter == nullptr) {
      fail_at_unknown_input(effect, input.name);
    }
    if (!parameter->is_image()) {
      arguments.numbers[input.name] = io::numbers_for(*parameter, input.operand);
    } else if (input.operand.array() != nullptr) {
      arguments.images[input.name] = *input.operand.array();
    } else {
      fail("expected a picture for '{}', got a number", input.name);
    }
  }
  const std::size_t offered = pictures.size();
  for (const Effect::Parameter &parameter : effect.parameters) {
    if (!parameter.is_image() || !parameter.imported.empty()) {
      continue;
    }
    if (!pictures.empty() && arguments.images.try_emplace(parameter.name, pictures[0]).second) {
      pictures = pictures.subspan(1);
    }
    if (!arguments.images.contains(parameter.name) && !parameter.is_optional) {
      fail("it needs a picture for '{}'", parameter.name);
    }
    if (!arguments.first_picture && arguments.images.contains(parameter.name)) {
      arguments.first_picture = as_picture(arguments.images[parameter.name]);
    }
  }
  if (!pictures.empty()) {
    fail("it takes {} picture(s), and got {}", offered - pictures.size(), offered);
  }
  return arguments;
}

Point size_of(const ShaderOptions &options, const std::optional<Array> &picture) {
  if (options.width < 0 || options.height < 0 || !(options.fps > 0)) {
    fail("expected a positive width, height and fps");
  }
  const Point usual = picture ? Point{picture->shape()[1], picture->shape()[0]} : Point{640, 360};
  const auto side = [](Count given, Count otherwise, Count other, Count usual_other) {
    return given > 0
               ? given
               : (other > 0
                      ? std::max<Count>((otherwise * other + usual_other / 2) / usual_other, 1)
                      : otherwise);
  };
  io::expect_pixels_within_limit(std::max<Count>(options.width, 1),
                                 std::max<Count>(options.height, 1));
  return {side(options.width, usual.x, options.height, usual.y),
          side(options.height, usual.y, options.width, usual.x)};
}

Point size_of(const Effect::Pass &pass, const Effect &effect, const Arguments &arguments,
              Point whole) {
  std::map<std::string, double, std::less<>> variables{{"WIDTH", whole.x}, {"HEIGHT", whole.y}};
  for (const Effect::Parameter &parameter : effect.parameters) {
    const auto given = arguments.numbers.find(parameter.name);
    if (parameter.preset.size() == 1) {
      variables[parameter.name] =
          (given != arguments.numbers.end() ? given->second : parameter.preset)[0];
    }
  }
  const auto side = [&](const std::string &formula) {
    const std::optional<double> value = shading::evaluate(
        formula,
        [&](std::string_view name) {
          const auto found = variables.find(name);
          return found != variables.end() ? std::optional(found->second) : std::nullopt;
        },
        shading::Quotients::real);
    if (!value) {
      fail("the size {} of a pass is not understood", io::shown(formula));
    }
    return *value >= 1 ? static_cast<Count>(std::min(*value, 1e6)) : 1;
  };
  return {side(pass.width), side(pass.height)};
}

} // namespace

class Shader::State {
public:
  State(const Context &gpu, const std::filesystem::path &file)
      : engine_(gpu.engine()), name_(file.string()), effect_(read_effect(file)),
        code_(std::make_shared<shading::ForeignCode>(effect_.code)),
        uses_mipmaps_(effect_.uses_mipmaps()),
        nothing_(engine_->upload({1, 1, lanes}, Precision::texel, std::array<std::byte, lanes>{},
                                 ops::texel_bounds)) {
    for (const Effect::Parameter &parameter : effect_.parameters) {
      if (!parameter.imported.empty()) {
        imports_[parameter.name] = texels_of(load(gpu, parameter.imported));
      }
      if (parameter.is_image() && effect_.uses(parameter.name)) {
        samplers_.insert(parameter.name);
      }
      moves_ = moves_ || (io::follows_the_clock(parameter.name) && parameter.preset.empty() &&
                          effect_.uses(parameter.name));
    }
    for (const Effect::Pass &pass : effect_.passes) {
      if (effect_.uses(pass.target)) {
        samplers_.insert(pass.target);
      }
      moves_ = moves_ || pass.is_persistent;
    }
  }

  [[nodiscard]] const Effect &effect() const { return effect_; }
  [[nodiscard]] bool moves() const { return moves_; }

  void restart() {
    frame_ = 0;
    buffers_.clear();
  }

  Array render(const std::vector<Array> &pictures, const Inputs &inputs,
               const ShaderOptions &options) {
    const Arguments arguments = named([&] { return arguments_of(effect_, pictures, inputs); });
    const Point size = named([&] { return size_of(options, arguments.first_picture); });
    if (options.border == Border::zero) {
      fail("{}: expected the border edge, wrap or reflect, got zero", name_);
    }
    Images images = buffers_;
    images.insert(imports_.begin(), imports_.end());
    bool is_deep = engine_->capabilities().has_plain_floats();
    for (const auto &[name, picture] : arguments.images) {
      images[name] = named([&, &given = picture] { return texels_of(given); });
      is_deep = is_deep || images[name]->precision() == Precision::full;
    }
    io::Moment moment = moment_of(options, arguments, images, size);
    NodePtr last;
    for (const Effect::Pass &pass : effect_.passes) {
      moment.size = pass.target.empty() ? size : moment.image_sizes[pass.target];
      last = pass_node(images, arguments, moment, options,
                       (pass.target.empty() ? is_deep : pass.is_float) ? Precision::full
                                                                       : Precision::texel);
      images[pass.target] = last;
      ++moment.pass;
    }
    for (const Effect::Pass &pass : effect_.passes) {
      if (pass.is_persistent) {
        buffers_[pass.target] = images[pass.target];
      }
    }
    ++frame_;
    last_time_ = moment.time;
    PictureInfo info =
        arguments.first_picture ? *arguments.first_picture->picture() : PictureInfo{};
    info.alpha = Alpha::straight;
    const Array result = ops::from_texels(engine_, last, effect_.is_opaque ? 3 : 4, info);
    return moment.size == size
               ? result
               : resize(result, {.width = size.x, .height = size.y, .filter = Filter::bilinear});
  }

private:
  using Images = std::map<std::string, NodePtr>;

  template <class Work> [[nodiscard]] auto named(Work work) const -> decltype(work()) {
    return io::naming(name_, work);
  }

  [[nodiscard]] NodePtr texels_of(const Array &picture) const {
    if (picture.value().engine != engine_) {
      fail("a picture belongs to another Context");
    }
    if (picture.size() == 0) {
      fail("a picture needs some pixels; got shape {}", picture.shape());
    }
    return ops::to_texels(picture, ops::texel_precision_for(picture));
  }

  [[nodiscard]] io::Moment moment_of(const ShaderOptions &options, const Arguments &arguments,
                                     const Images &images, Point size) const {
    io::Moment moment{.time = options.time.value_or(static_cast<double>(frame_) / options.fps),
                      .fps = options.fps,
                      .frame = frame_};
    moment.time_step = frame_ == 0 ? 0 : moment.time - last_time_;
    for (const Effect::Parameter &parameter : effect_.parameters) {
      if (const auto image = images.find(parameter.name); parameter.is_image()) {
        moment.image_sizes[parameter.name] =
            image != images.end() ? image->second->grid().cells() : Point{};
      }
    }
    for (const Effect::Pass &pass : effect_.passes) {
      moment.image_sizes[pass.target] =
          named([&] { return size_of(pass, effect_, arguments, size); });
    }
    return moment;
  }

  NodePtr pass_node(const Images &images, const Arguments &arguments, const io::Moment &moment,
                    const ShaderOptions &options, Precision precision) {
    graph::Foreign pass{.name = "shader",
                        .code = code_,
                        .samplers = {samplers_.begin(), samplers_.end()},
                        .uniforms =
                            named([&] { return uniforms_of(effect_, arguments.numbers, moment); }),
                        .sampling = {options.border.value_or(effect_.border), uses_mipmaps_}};
    std::vector<NodePtr> read;
    read.reserve(samplers_.size());
    for (const std::string &name : samplers_) {
      read.push_back(images.contains(name) ? images.at(name) : nothing_);
    }
    NodePtr node =
        engine_->add({moment.size.y, moment.size.x, lanes}, precision, std::move(pass),
                     std::move(read), precision == Precision::texel ? ops::texel_bounds : Bounds{});
    engine_->check(*node);
    return node;
  }

  std::shared_ptr<ops::Engine> engine_; ///< First, so that it outlives the nodes.
  std::string name_;
  Effect effect_;
  std::shared_ptr<const shading::ForeignCode> code_;
  bool uses_mipmaps_;
  bool moves_ = false;
  std::set<std::string> samplers_;
  NodePtr nothing_; ///< Stands for a picture that was not given, or a buffer not yet drawn.
  Images imports_;
  Images buffers_;
  Count frame_ = 0;
  double last_time_ = 0;
};

Shader::Shader(const Context &gpu, const std::filesystem::path &file)
    : state_(std::make_shared<State>(gpu, file)) {}

Array Shader::render(const std::vector<Array> &pictures, const Inputs &inputs,
                     const ShaderOptions &options) {
  return state_->render(pictures, inputs, options);
}

void Shader::restart() { state_->restart(); }

bool Shader::has_input(std::string_view name) const {
  return state_->effect().find(name) != nullptr;
}

bool Shader::moves() const { return state_->moves(); }

} // namespace gpgpu
