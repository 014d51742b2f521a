// glXUseXFont, as the display lists that it makes: the font lives in an X server that replay does not have.
#pragma once

namespace glreel::capture {

void record_x_font(void* x_display, unsigned long font_id, int first, int count, int first_list);

}  // namespace glreel::capture
