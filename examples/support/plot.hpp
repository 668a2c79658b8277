#pragma once

#include <string>
#include <vector>

/// Lines over a pair of axes.
struct Plot {
  struct Line {
    std::string name;
    std::vector<double> x{};
    std::vector<double> y{};
    bool as_dots = false;

    void add(double at, double value) {
      x.push_back(at);
      y.push_back(value);
    }
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Line> lines;
  bool log_x = false;
  bool log_y = false;
};

/// Saves the plot as an SVG file in the current folder, and says so.
void show(const std::string &file, const Plot &plot);
