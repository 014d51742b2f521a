#include "replay/seek/current_values.h"

#include "driver/gl_api.h"

namespace glreel::replay {

void reset_current_value(Call call) {
  switch (family_of(call.command())) {
    case Family::color: return gl::Color4f(0, 0, 0, 1);
    case Family::texture_coordinate: return gl::TexCoord4f(0, 0, 0, 1);
    case Family::unit_texture_coordinate: return gl::MultiTexCoord4f(first_word(call), 0, 0, 0, 1);
    case Family::generic_attribute: return gl::VertexAttrib4f(first_word(call), 0, 0, 0, 1);
    default: return;
  }
}

}  // namespace glreel::replay
