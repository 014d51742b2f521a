// What the generator writes for replay.
#pragma once

#include <array>
#include <functional>

#include "schema/call.h"
#include "schema/vertex_arrays.h"

namespace glreel::replay {

class Player;

using Decoder = void (*)(Player&, Call);
extern const std::array<Decoder, command_count> decoders;

/// Decodes a call that has trait::array_draw, without drawing. `visit` is not called if replay would leave it out.
void visit_array_draw(Player& player, Call call, const std::function<void(const ArrayDraw&)>& visit);

}  // namespace glreel::replay
