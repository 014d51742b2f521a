// GL's terms, in a sentence or two for a learner.
#pragma once

#include <string_view>

namespace glreel::ui {

/// Of the term that the text starts with, or that follows a dot in it, as in GL_LIGHT0.GL_POSITION. Empty if there is
/// none.
std::string_view meaning_of(std::string_view text);

}  // namespace glreel::ui
