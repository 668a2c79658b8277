#pragma once

#include "ops/value.hpp"

namespace gpgpu::inspect {

/// Any array as a picture on the screen: itself if it is one, or else a heat map.
class Exhibit {
public:
  /// Starts its work, and throws whatever that does.
  explicit Exhibit(const Array &x);

  [[nodiscard]] Point size() const { return {values_.shape()[1], values_.shape()[0]}; }
  [[nodiscard]] const Array &picture() const { return picture_; }
  /// Its shape, and the range of a heat map.
  [[nodiscard]] const std::string &caption() const { return caption_; }
  [[nodiscard]] std::string value_at(Point pixel) const;
  /// For showing it at `zoom`: a picture that would lose pixels is shrunk first.
  [[nodiscard]] const ops::NodePtr &texels(double zoom);

private:
  Array values_; ///< With rows and columns.
  Array picture_;
  std::string caption_;
  Count shrunk_by_ = 0;
  ops::NodePtr texels_;
};

} // namespace gpgpu::inspect
