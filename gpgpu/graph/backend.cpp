#include "graph/backend.hpp"

#include "graph/run.hpp"
#include "graph/unfit.hpp"
#include "storage/transfer.hpp"

#include <algorithm>

namespace gpgpu::graph {
namespace {

constexpr double tolerance = 2.0 / 255;

bool is_inexact(const Node &node) {
  return !node.bounds().is_known() || node.bounds().error > tolerance;
}

/// The earliest pending step from which the work is beyond 2 levels.
const Node &first_inexact(const Node &result) {
  for (const Node *node = &result;;) {
    const auto earlier =
        std::find_if(node->inputs().begin(), node->inputs().end(),
                     [](const NodePtr &input) { return !input->is_ready() && is_inexact(*input); });
    if (earlier == node->inputs().end()) {
      return *node;
    }
    node = earlier->get();
  }
}

} // namespace

Backend::Backend(std::unique_ptr<gl::Device> device, const Options &options,
                 const Observer &observer)
    : device_(std::move(device)), fuse_(options.fuse), observer_(observer), pool_(*device_),
      shaders_(device_->capabilities()), painter_(*device_, options.on_shader) {}

void Backend::expect_fit(const Node &node, bool is_result) const {
  const Capabilities &capabilities = device_->capabilities();
  const auto is_huge = [](const Node &array) {
    return array.grid().size() > Count{1} << float_bits;
  };
  if (node.as<Custom>() != nullptr && !capabilities.wide_integers &&
      node.as<Custom>()->counts_elements &&
      (is_huge(node) || std::any_of(node.inputs().begin(), node.inputs().end(),
                                    [&](const NodePtr &input) { return is_huge(*input); }))) {
    throw Unfit(node.name(), "the device's integers cannot count more than 16,777,216 elements");
  }
  const Bounds &bounds = node.bounds();
  if (capabilities.float_work ||
      (bounds.fits_fixed_point() && (!is_result || (bounds.from_picture && !is_inexact(node))))) {
    return;
  }
  const Node &culprit = is_inexact(node) ? first_inexact(node) : node;
  const std::string lack =
      capabilities.precision_bits < float_bits
          ? fmt::format("arithmetic has only {} significant bits", capabilities.precision_bits)
          : "textures hold only 16-bit fixed point";
  if (!culprit.bounds().is_known() || !bounds.from_picture) {
    throw Unfit(culprit.name(), fmt::format("this needs float32, and the device's {}", lack));
  }
  throw Unfit(
      culprit.name(),
      is_inexact(node)
          ? fmt::format("the result may be more than 2 levels off, since the device's {}", lack)
          : fmt::format("values beyond -2 to 2 cannot be stored, since the device's {}", lack));
}

NodePtr Backend::here(const NodePtr &stored) {
  const storage::Tiles &tiles = *stored->as<storage::Tiles>();
  const Format &format = device_->capabilities().format_for(stored->precision());
  if (tiles.is_in(pool_) && &tiles.format() == &format) {
    return stored;
  }
  storage::Tiles copy = moved(tiles, pool_, format);
  if (format.precision == stored->precision()) {
    stored->become(std::move(copy));
    return stored;
  }
  expect_fit(*stored, false);
  return std::make_shared<Node>(stored->grid(), stored->precision(), std::move(copy));
}

void Backend::check(const Node &node) {
  const gl::Device::Turn turn(*device_);
  const auto check_alone = node.as<Custom>() != nullptr ? check_custom : check_foreign;
  try {
    expect_fit(node, true);
    check_alone(node, device_->capabilities(), painter_, shaders_);
  } catch (const Rejected &rejection) {
    throw Unfit(node.name(), rejection.what());
  }
}

void Backend::present(const NodePtr &texels, const Placement &placement) {
  const NodePtr stored = here(texels);
  const gl::Device::Turn turn(*device_);
  graph::present(*stored->as<storage::Tiles>(), placement, *device_, painter_, shaders_);
}

} // namespace gpgpu::graph
