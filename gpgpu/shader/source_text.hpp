#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Users' GLSL as lines, and the way back to them from a driver's log.
namespace gpgpu::shading {

std::vector<std::string_view> lines_of(std::string_view text);
/// The same, where one that ends in a backslash goes on.
std::vector<std::string_view> logical_lines_of(std::string_view text);

/// With the same lines, and without a byte order mark or carriage returns.
std::string without_comments(std::string_view text);

/// Whether `name` occurs in the code other than as a member.
bool mentions(std::string_view glsl, std::string_view name);

/// `code`, whose lines from `first` on stand for those of `original`, with a comment on each from
/// which `explain` recovers it.
std::string with_origins(std::string_view code, std::string_view where, std::string_view original,
                         std::size_t first = 0);

/// Turns a driver's log into a message that shows the user's line that it is about.
std::string explain(std::string_view log, std::string_view shader);

} // namespace gpgpu::shading
