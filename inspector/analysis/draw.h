// One draw, held so that it can be issued whole or in part, any number of times.
#pragma once

#include <memory>

#include "inspector/analysis/listed_arrays.h"
#include "inspector/analysis/primitives.h"
#include "replay/player.h"

namespace glreel::analysis {

/// What an array draw reads.
struct Geometry {
  Topology topology;
  /// A glBegin block has one run, which counts its vertex calls.
  std::vector<driver::VertexRun> runs;
  GLsizei instances = 1;
  GLuint base_instance = 0;
  std::shared_ptr<const ListedArrays> arrays;  // if the draw is in a display list and reads arrays
};

struct DrawSummary {
  std::uint64_t call = 0;  // for a draw in a display list, the call that ran the list
  Command function = Command::glBegin;
  std::optional<GLenum> mode;
  /// Of one instance. A draw whose vertices its arguments do not tell counts as one primitive without any.
  std::uint64_t vertices = 0;
  std::uint64_t primitives = 0;
  GLsizei instances = 1;
  std::vector<GLuint> lists;  // outermost first
};

struct Draw {
  DrawSummary summary;
  CallBuffer calls;
  Geometry geometry;

  /// Fills in the rest of the summary from the calls and the geometry.
  void summarize();
  /// The run that a primitive is in, and its number there.
  [[nodiscard]] std::pair<const driver::VertexRun*, std::uint32_t> locate(std::uint64_t primitive) const;
};

/// For a call with trait::array_draw, under the state that the context has now.
Geometry geometry_of(replay::Player& player, Call call);
Topology topology_for(const driver::Features& features, GLenum mode);
bool adds_vertex(Call call);

}  // namespace glreel::analysis
