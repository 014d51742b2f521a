#include "inspector/analysis/issue.h"

#include "driver/queries.h"
#include "replay/events.h"
#include "replay/seek/current_values.h"

namespace glreel::analysis {
namespace {

using driver::StateChanges;
using replay::Player;

void append_words(CallBuffer& calls, std::initializer_list<Word> words) { calls.append(made_up_call(words)); }

/// Each chosen vertex comes with the current values and the client memory that it had.
void append_vertices(CallBuffer& part, const Draw& draw, const VertexChoice& choice) {
  replay::CurrentValues values;
  std::uint32_t position = 0;
  for (const Call call : draw.calls.calls()) {
    if (position >= choice.first + choice.count) break;
    const bool is_vertex = adds_vertex(call);
    if (!is_vertex && sets_current_value(family_of(call.command()))) values.note(call, {});
    if (choice.includes(position) && (is_vertex || call.command() == Command::clientArrays)) {
      values.flush([&part](Call value, Origin /*origin*/) { part.append(value); });
      part.append(call);
    }
    position += is_vertex ? 1 : 0;
  }
}

void add_to_part(Draw& part, const Draw& draw, const driver::VertexRun& run, VertexChoice choice) {
  const auto count = static_cast<std::uint32_t>(choice.count + choice.starts_at_hub + choice.closes_loop);
  part.geometry.topology.mode = choice.mode;
  if (draw.summary.function == Command::glBegin) {
    part.geometry.runs.push_back({0, count});
    append_words(part.calls, {call_header(number(Command::glBegin), 1), choice.mode});
    const bool closes_loop = std::exchange(choice.closes_loop, false);
    append_vertices(part.calls, draw, choice);
    if (closes_loop) append_vertices(part.calls, draw, {.count = 1});
    append_words(part.calls, {call_header(number(Command::glEnd), 0)});
  } else if (run.indices.empty() && count == choice.count) {
    part.geometry.runs.push_back({run.first + choice.first, count});
  } else {
    part.geometry.runs.push_back({0, count, run.elements(choice.positions())});
  }
}

Draw without_vertices(const Draw& draw) {
  const Geometry& whole = draw.geometry;
  return {draw.summary,
          {},
          {whole.topology, {}, whole.instances, whole.base_instance, whole.arrays, false, whole.is_evaluated}};
}

void draw_indexed(const driver::Features& features, const Geometry& geometry, const std::vector<GLuint>& indices) {
  StateChanges changes;
  GLuint buffer = 0;
  gl::GenBuffers(1, &buffer);
  changes.on_undo([buffer] { gl::DeleteBuffers(1, &buffer); });
  changes.bind_buffer(GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING, buffer);
  gl::BufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
  if (features.has(Feature::primitive_restart)) changes.set_enabled(GL_PRIMITIVE_RESTART, false);
  const auto count = static_cast<GLsizei>(indices.size());
  const GLenum mode = geometry.topology.mode;
  if (geometry.base_instance != 0) {
    gl::DrawElementsInstancedBaseInstance(mode, count, GL_UNSIGNED_INT, nullptr, geometry.instances,
                                          geometry.base_instance);
  } else if (geometry.instances != 1) {
    gl::DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, nullptr, geometry.instances);
  } else {
    gl::DrawElements(mode, count, GL_UNSIGNED_INT, nullptr);
  }
}

void issue_runs(const driver::Features& features, const Geometry& geometry) {
  for (const driver::VertexRun& run : geometry.runs) {
    const auto first = static_cast<GLint>(run.first);
    const auto count = static_cast<GLsizei>(run.count);
    if (!run.indices.empty()) {
      draw_indexed(features, geometry, run.indices);
    } else if (geometry.base_instance != 0) {
      gl::DrawArraysInstancedBaseInstance(geometry.topology.mode, first, count, geometry.instances,
                                          geometry.base_instance);
    } else if (geometry.instances != 1) {
      gl::DrawArraysInstanced(geometry.topology.mode, first, count, geometry.instances);
    } else {
      gl::DrawArrays(geometry.topology.mode, first, count);
    }
  }
}

}  // namespace

void issue(Player& player, const Draw& draw) {
  StateChanges changes;
  if (draw.geometry.arrays) draw.geometry.arrays->bind(player, changes);
  if (draw.geometry.is_turned)
    changes.set_integer(GL_FRONT_FACE, driver::get_enum(GL_FRONT_FACE) == GL_CW ? GL_CCW : GL_CW, gl::FrontFace);
  // A driver may split a quad along its other diagonal in a display list, which changes who wins a z-fight. So what
  // came from a list is drawn through one.
  if (!draw.summary.lists.empty()) {
    const GLuint list = gl::GenLists(1);
    gl::NewList(list, GL_COMPILE);
    changes.on_undo([list] {
      gl::EndList();
      gl::CallList(list);
      gl::DeleteLists(list, 1);
    });
  }
  // The call's own indices may lie in a buffer that has changed since the arrays were copied.
  if (draw.calls.calls().empty() || (draw.geometry.arrays && draw.summary.function != Command::glBegin))
    return issue_runs(player.features(), draw.geometry);
  for (const Call call : draw.calls.calls()) player.execute(call);
}

void issue_current_values(Player& player, const Draw& draw) {
  if (draw.summary.function != Command::glBegin) return;
  replay::CurrentValues values;
  for (const Call call : draw.calls.calls()) {
    if (call.command() == Command::glArrayElement) return issue(player, draw);
    if (sets_current_value(family_of(call.command())) && !adds_vertex(call)) values.note(call, {});
  }
  values.flush([&player](Call call, Origin /*origin*/) { player.execute(call); });
  replay::events::empty_block(player);
}

void issue_again(Player& player, const Draw& draw) {
  const bool is_block = draw.summary.function == Command::glBegin;
  if (is_block) gl::PushAttrib(GL_CURRENT_BIT | GL_LIGHTING_BIT);
  issue(player, draw);
  if (is_block) gl::PopAttrib();
}

Draw part_of(const Draw& draw, std::uint64_t first, std::uint64_t count) {
  if (draw.geometry.is_opaque || has_trait(draw.summary.function, trait::rectangle)) return draw;
  const Topology& topology = draw.geometry.topology;
  Draw part = without_vertices(draw);
  for (const driver::VertexRun& run : draw.geometry.runs) {
    const std::uint32_t in_run = topology.primitives(run.count);
    if (first < in_run && count > 0) {
      const auto taken = static_cast<std::uint32_t>(std::min(count, in_run - first));
      VertexChoice choice = topology.choose(run.count, static_cast<std::uint32_t>(first), taken);
      // All runs of a part have one mode.
      if (choice.mode == GL_LINE_LOOP && draw.geometry.runs.size() > 1)
        choice = {GL_LINE_STRIP, 0, run.count, false, true};
      add_to_part(part, draw, run, choice);
      part.geometry.is_turned |= topology.mode == GL_TRIANGLE_STRIP && first % 2 == 1;
      count -= taken;
    }
    first -= std::min<std::uint64_t>(first, in_run);
  }
  return part;
}

Draw as_points(const Draw& draw) {
  Draw points = without_vertices(draw);
  points.summary.lists.clear();
  if (draw.geometry.runs.size() > 1) {
    // As one run, so that each instance comes whole.
    points.geometry.topology.mode = GL_POINTS;
    driver::VertexRun& all = points.geometry.runs.emplace_back();
    for (const driver::VertexRun& run : draw.geometry.runs) {
      for (std::uint32_t position = 0; position < run.count; ++position, ++all.count)
        all.indices.push_back(run.element(position));
    }
    return points;
  }
  if (!has_trait(draw.summary.function, trait::rectangle)) {
    for (const driver::VertexRun& run : draw.geometry.runs) add_to_part(points, draw, run, {GL_POINTS, 0, run.count});
    return points;
  }
  points.summary.function = Command::glBegin;
  append_words(points.calls, {call_header(number(Command::glBegin), 1), GL_POINTS});
  for (const glm::vec4 corner : rectangle_corners(draw.calls.front())) {
    append_words(points.calls, {call_header(number(Command::glVertex2f), 2), std::bit_cast<Word>(corner.x),
                                std::bit_cast<Word>(corner.y)});
  }
  append_words(points.calls, {call_header(number(Command::glEnd), 0)});
  return points;
}

Draw first_instances(Draw draw, GLsizei count) {
  if (draw.geometry.is_opaque || draw.geometry.instances == count) return draw;
  draw.geometry.instances = count;
  draw.calls = {};
  return draw;
}

}  // namespace glreel::analysis
