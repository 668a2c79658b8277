#pragma once

#include "graph/painter.hpp"
#include "graph/planner.hpp"

/// The executor: it draws a pass tile by tile, each tile in pieces whose inputs fit a texture.
namespace gpgpu::graph {

storage::Tiles run(const Pass &pass, storage::Pool &pool, Painter &painter);

/// The inputs of `node`, which is a `Custom`, are stored.
storage::Tiles run_custom(const Node &node, storage::Pool &pool, Painter &painter,
                          Shaders &shaders);

/// Throws now whatever `run_custom` would: at inputs that cannot be reached, or a compile error.
void check_custom(const Node &node, const Capabilities &capabilities, Painter &painter,
                  Shaders &shaders);

/// The same two for a `Foreign` node.
storage::Tiles run_foreign(const Node &node, storage::Pool &pool, Painter &painter,
                           Shaders &shaders);
void check_foreign(const Node &node, const Capabilities &capabilities, Painter &painter,
                   Shaders &shaders);

[[noreturn]] void fail_at_cut_loops(std::string_view operation);

} // namespace gpgpu::graph
