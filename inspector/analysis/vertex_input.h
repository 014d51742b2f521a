// What goes into the vertex stage: the values that a draw's calls, arrays or current state give each vertex.
#pragma once

#include "inspector/analysis/draw.h"

namespace glreel::analysis {

/// One for each vertex of an instance, the runs one after another. Empty for an opaque or evaluated draw.
/// ArraySlot::vertex stands for generic attribute 0 too, where GL treats them as one.
std::vector<glm::vec4> read_vertex_input(replay::Player& player, const Draw& draw, ArraySlot slot,
                                         GLsizei instance = 0);
/// Whether the draw's own calls or an array give it, and not the current value from before.
bool is_given_per_draw(replay::Player& player, const Draw& draw, ArraySlot slot);
/// The value of glColor, glNormal, glVertexAttrib or the like.
glm::vec4 value_of(Call call);

}  // namespace glreel::analysis
