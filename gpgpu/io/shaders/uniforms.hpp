#pragma once

#include "graph/node.hpp"
#include "io/shaders/effect.hpp"

#include <gpgpu/kernel.hpp>

namespace gpgpu::io {

/// What a host knows when it draws a pass.
struct Moment {
  double time = 0;
  double time_step = 0;
  double fps = 0;
  Count frame = 0;
  Count pass = 0;
  Point size{};
  std::map<std::string, Point> image_sizes{};
};

/// Whether hosts give a uniform of this name a value that changes from frame to frame.
bool follows_the_clock(std::string_view name);

/// The numbers that a user gave, checked against the parameter's type.
std::vector<double> numbers_for(const Effect::Parameter &parameter, const Operand &given);

/// Each takes its `given` value, or else its preset, or else what hosts give one of its name.
std::vector<graph::Foreign::Uniform>
uniforms_of(const Effect &effect, const std::map<std::string, std::vector<double>> &given,
            const Moment &moment);

} // namespace gpgpu::io
