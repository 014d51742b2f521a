// One draw, held so that it can be issued whole or in part, any number of times.
#pragma once

#include <glm/vec4.hpp>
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
  bool is_opaque = false;                      // its vertices are not known, and it has no runs
  bool is_evaluated = false;                   // by glEvalCoord or glEvalPoint
  bool is_turned = false;                      // a part of a strip that starts with an odd triangle

  [[nodiscard]] driver::ElementRange elements() const;
};

struct DrawSummary {
  Origin origin;
  Command function = Command::glBegin;
  std::optional<GLenum> mode;
  /// Of one instance. An opaque draw counts as one primitive without any.
  std::uint64_t vertices = 0;
  std::uint64_t primitives = 0;
  GLsizei instances = 1;
  std::vector<GLuint> lists;  // outermost first
};

struct Draw {
  DrawSummary summary;
  CallBuffer calls;  // empty for an array draw that glreel has made up
  Geometry geometry;

  /// Fills in the rest of the summary from the calls and the geometry.
  void summarize();
};

/// For a call with trait::array_draw or trait::other_draw, under the state that the context has now.
Geometry geometry_of(replay::Player& player, Call call);
/// The array that the draw would read, if it is enabled. Its pointer is null if it leads nowhere.
std::optional<driver::ArrayState> array_of(replay::Player& player, const Draw& draw, ArraySlot slot);
Topology topology_for(const driver::Features& features, GLenum mode);
std::vector<glm::vec4> rectangle_corners(Call call);

inline bool adds_vertex(Call call) {
  return has_trait(call.command(), trait::vertex) ||
         (has_trait(call.command(), trait::attribute) && first_word(call) == 0);
}

}  // namespace glreel::analysis
