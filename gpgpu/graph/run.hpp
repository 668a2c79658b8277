#pragma once

#include "graph/painter.hpp"
#include "graph/planner.hpp"

/// Each kind of pass as steps on an agenda: tile by tile, and each tile in pieces whose inputs fit
/// a texture. The inputs are stored, and they and `result` outlive the steps.
namespace gpgpu::graph {

/// What drawing takes.
struct Workshop {
  storage::Pool &pool;
  Painter &painter;
  Shaders &shaders;
  Agenda &agenda;
};

void run_fused(const Pass &pass, storage::Tiles &result, const Workshop &shop);
void run_custom(const Node &node, storage::Tiles &result, const Workshop &shop);
void run_foreign(const Node &node, storage::Tiles &result, const Workshop &shop);

/// These throw now whatever running would: at inputs that cannot be reached, or a compile error.
void check_custom(const Node &node, const Capabilities &capabilities, Painter &painter,
                  Shaders &shaders);
void check_foreign(const Node &node, const Capabilities &capabilities, Painter &painter,
                   Shaders &shaders);

[[noreturn]] void fail_at_cut_loops(std::string_view operation);

} // namespace gpgpu::graph
