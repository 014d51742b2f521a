#include "inspector/analysis/call_lister.h"

namespace glreel::analysis {

void CallLister::meet(Call call, Origin origin) {
  if (call.command() == Command::glBegin && !block_start_) block_start_ = count();
  if (count() == FrameCalls::most) return;
  calls_.numbers.push_back(origin.compiled);
  calls_.commands.push_back(call.command());
  if (block_start_ && adds_vertex(call)) vertex_ends_.push_back(count());
}

void CallLister::watch(const Draw& draw) {
  const std::uint32_t first = block_start_.value_or(count() == FrameCalls::most ? count() : count() - 1);
  FrameCalls::DrawCalls own{{first, count()}, static_cast<std::uint32_t>(calls_.primitive_ends.size())};
  const auto vertices = static_cast<std::uint32_t>(vertex_ends_.size());
  for (; own.ends + 1 < draw.geometry.topology.primitives(vertices); ++own.ends) {
    const VertexChoice choice = draw.geometry.topology.choose(vertices, own.ends);
    calls_.primitive_ends.push_back(vertex_ends_[choice.first + choice.count - 1]);
  }
  calls_.draws.push_back(own);
  block_start_.reset();
  vertex_ends_.clear();
  next_.watch(draw);
}

}  // namespace glreel::analysis
