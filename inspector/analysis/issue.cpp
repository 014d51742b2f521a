#include "inspector/analysis/issue.h"

#include "driver/gl_api.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;
using replay::Player;

/// Every call of the block but the vertices that were not chosen, so the chosen ones get their own attributes.
void issue_vertices(Player& player, const Draw& draw, const VertexChoice& choice) {
  std::uint32_t position = 0;
  for (const Call call : draw.calls.calls()) {
    if (position >= choice.first + choice.count) break;
    if (call.command() == Command::glBegin || (adds_vertex(call) && !choice.includes(position++))) continue;
    player.execute(call);
  }
}

void issue_from_block(Player& player, const Draw& draw, VertexChoice choice) {
  gl::Begin(choice.mode);
  const bool closes_loop = std::exchange(choice.closes_loop, false);
  issue_vertices(player, draw, choice);
  if (closes_loop) issue_vertices(player, draw, {.count = 1});
  gl::End();
}

void draw_indexed(const driver::Features& features, const Geometry& geometry, GLenum mode,
                  const std::vector<GLuint>& indices) {
  StateChanges changes;
  GLuint buffer = 0;
  gl::GenBuffers(1, &buffer);
  changes.on_undo([buffer] { gl::DeleteBuffers(1, &buffer); });
  changes.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, buffer);
  gl::BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
  if (features.since(31, 0)) changes.set_enabled(GL_PRIMITIVE_RESTART, false);
  const auto count = static_cast<GLsizei>(indices.size());
  if (geometry.base_instance != 0) {
    gl::DrawElementsInstancedBaseInstance(mode, count, GL_UNSIGNED_INT, nullptr, geometry.instances,
                                          geometry.base_instance);
  } else if (geometry.instances != 1) {
    gl::DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, nullptr, geometry.instances);
  } else {
    gl::DrawElements(mode, count, GL_UNSIGNED_INT, nullptr);
  }
}

void issue_from_run(Player& player, const Draw& draw, const driver::VertexRun& run, const VertexChoice& choice) {
  if (draw.summary.function == Command::glBegin) return issue_from_block(player, draw, choice);
  if (run.indices.empty() && !choice.starts_at_hub && !choice.closes_loop && draw.geometry.instances == 1 &&
      draw.geometry.base_instance == 0) {
    return gl::DrawArrays(choice.mode, static_cast<GLint>(run.first + choice.first),
                          static_cast<GLsizei>(choice.count));
  }
  const std::vector<GLuint> indices = run.elements(choice.positions());
  draw_indexed(player.features(), draw.geometry, choice.mode, indices);
}

void issue_runs(Player& player, const Draw& draw, std::uint64_t primitives) {
  const Topology& topology = draw.geometry.topology;
  for (const driver::VertexRun& run : draw.geometry.runs) {
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(primitives, topology.primitives(run.count)));
    if (count > 0) issue_from_run(player, draw, run, topology.first_primitives(run.count, count));
    primitives -= count;
  }
}

void prepare_part(Player& player, const Draw& draw, StateChanges& changes) {
  if (draw.summary.function == Command::glBegin) {
    gl::PushAttrib(GL_CURRENT_BIT | GL_LIGHTING_BIT);
    changes.on_undo(gl::PopAttrib);
  }
  if (draw.geometry.arrays) draw.geometry.arrays->bind(player.features(), changes);
}

/// A driver may split a quad along its other diagonal in a display list, which changes who wins a z-fight. So what came
/// from a list is drawn through one.
void issue_as_recorded(const Draw& draw, const std::function<void()>& calls) {
  if (draw.summary.lists.empty()) return calls();
  const GLuint list = gl::GenLists(1);
  gl::NewList(list, GL_COMPILE);
  calls();
  gl::EndList();
  gl::CallList(list);
  gl::DeleteLists(list, 1);
}

}  // namespace

void issue(Player& player, const Draw& draw) {
  StateChanges changes;
  if (draw.geometry.arrays) draw.geometry.arrays->bind(player.features(), changes);
  issue_as_recorded(draw, [&] {
    // The call's own indices may lie in a buffer that has changed since the list was compiled.
    if (draw.geometry.arrays && draw.summary.function != Command::glBegin)
      return issue_runs(player, draw, draw.summary.primitives);
    for (const Call call : draw.calls.calls()) player.execute(call);
  });
}

void issue_first_primitives(Player& player, const Draw& draw, std::uint64_t count) {
  if (draw.summary.function != Command::glBegin && count >= draw.summary.primitives) return issue(player, draw);
  StateChanges changes;
  prepare_part(player, draw, changes);
  issue_as_recorded(draw, [&] { issue_runs(player, draw, count); });
}

void issue_primitive(Player& player, const Draw& draw, std::uint64_t index) {
  if (has_trait(draw.summary.function, trait::rectangle | trait::other_draw)) return issue(player, draw);
  const auto place = draw.locate(index);
  if (!place.first) return;
  StateChanges changes;
  prepare_part(player, draw, changes);
  const VertexChoice choice = draw.geometry.topology.primitive(place.first->count, place.second);
  issue_as_recorded(draw, [&] { issue_from_run(player, draw, *place.first, choice); });
}

}  // namespace glreel::analysis
