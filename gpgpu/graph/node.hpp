#pragma once

#include "core/bounds.hpp"
#include "core/stopwatch.hpp"
#include "shader/custom.hpp"
#include "shader/foreign.hpp"
#include "shader/recipe.hpp"
#include "storage/tiles.hpp"

#include <functional>
#include <memory>

namespace gpgpu::graph {

/// How custom code reaches one of its inputs.
struct Reach {
  std::string name;
  /// The input's cells that some output cells may read.
  std::function<Rect(Rect)> footprint;
};

/// A pass of its own, written in full by an operation or a user.
struct Custom {
  std::string name{};
  shading::CustomCode code{};
  std::vector<Reach> reaches{};
  /// Each element reads one element of the first input, so the pass can be drawn once for each tile
  /// of that. Other inputs are read at the output's own cells.
  bool gathers = false;
  /// It reads up to this many cells beyond that element's, too.
  Count overlap = 0;
  /// Some of its integers go up to the number of elements of an array.
  bool counts_elements = false;
};

/// A program that was written for another host. It and its inputs have plain RGBA texels.
struct Foreign {
  struct Uniform {
    std::string name;
    std::string type;
    std::vector<double> values;
  };

  std::string name;
  std::shared_ptr<const shading::ForeignCode> code;
  std::vector<std::string> samplers; ///< One for each input.
  std::vector<Uniform> uniforms;
  gl::Sampling sampling;
};

class Node;
using NodePtr = std::shared_ptr<Node>;

/// One real array: stored, or the work that will give it.
class Node {
public:
  using Work = std::variant<storage::Tiles, shading::Constant, shading::Apply, shading::Fold,
                            Custom, Foreign>;

  /// The inputs of an `Apply` have their elements in the same cells and lanes as `grid` has.
  Node(const Grid &grid, Precision precision, Work work, std::vector<NodePtr> inputs = {},
       const Bounds &bounds = {});
  Node(const Node &) = delete;
  Node &operator=(const Node &) = delete;
  ~Node();

  [[nodiscard]] const Grid &grid() const { return grid_; }
  [[nodiscard]] Precision precision() const { return precision_; }
  [[nodiscard]] const Bounds &bounds() const { return bounds_; }
  /// The operation, for messages.
  [[nodiscard]] std::string name() const;
  template <class Kind> [[nodiscard]] const Kind *as() const { return std::get_if<Kind>(&work_); }
  /// Whether it is stored, or has nothing to store.
  [[nodiscard]] bool is_ready() const {
    return as<storage::Tiles>() != nullptr || grid_.size() == 0;
  }
  [[nodiscard]] const std::vector<NodePtr> &inputs() const { return inputs_; }
  /// How many times pending nodes name this one as an input.
  [[nodiscard]] int consumers() const { return consumers_; }
  /// The longest chain of pending nodes that ends here.
  [[nodiscard]] int depth() const { return depth_; }
  /// How many stored arrays the pending work keeps alive.
  [[nodiscard]] std::size_t sources() const { return sources_.size(); }

  /// The elements, if the array was small when it was uploaded.
  [[nodiscard]] const std::vector<float> &host_copy() const { return host_copy_; }
  void keep_host_copy(std::span<const float> values) {
    host_copy_.assign(values.begin(), values.end());
  }

  /// How long its upload took.
  [[nodiscard]] Seconds upload_time() const { return upload_time_; }
  void set_upload_time(Seconds time) { upload_time_ = time; }

  /// Whether a pass has computed this on its way without storing it.
  [[nodiscard]] bool was_fused() const { return was_fused_; }
  void mark_fused() { was_fused_ = true; }

  /// Gives the same values another way, and lets go of the old inputs.
  void become(Work work, std::vector<NodePtr> inputs = {});

  /// Like `become`, for a result that is only within 2 levels: the work is remembered.
  void become_roughly(storage::Tiles tiles);
  /// Makes every such result behind `root` pending again, for a device that can do it exactly.
  static void forget_rough_results(const NodePtr &root);

private:
  struct Origin {
    Work work;
    std::vector<NodePtr> inputs;
  };

  void hold(std::vector<NodePtr> inputs);

  Grid grid_;
  Precision precision_;
  Bounds bounds_;
  Work work_;
  std::vector<NodePtr> inputs_;
  std::vector<const Node *> sources_; ///< Compared, never followed.
  /// Each step adds to the estimated error, so a chain of these soon ends.
  std::unique_ptr<Origin> origin_;
  std::vector<float> host_copy_;
  Seconds upload_time_{};
  int consumers_ = 0;
  int depth_ = 0;
  bool was_fused_ = false;
};

} // namespace gpgpu::graph
