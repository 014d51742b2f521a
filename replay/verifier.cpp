#include "replay/verifier.h"

#include <fmt/format.h>

#include "driver/errors.h"
#include "schema/enum_names.h"

namespace glreel::replay {

void Verifier::differ(std::string how) {
  ++tally_.differences;
  difference_ = std::move(how);
}

void Verifier::check_error(const driver::Features& features, GLenum recorded) {
  if (!is_on_) return;
  const GLenum replayed = driver::next_error(features);
  if (std::exchange(may_lack_error_, false) && recorded != GL_NO_ERROR && replayed == GL_NO_ERROR)
    return note_incomparable();
  ++tally_.errors;
  if (replayed != recorded)
    differ(fmt::format("it gives {}", find_enum_name(replayed) ? find_enum_name(replayed) : "GL_NO_ERROR"));
}

void Verifier::check_count(GLint recorded, GLint replayed) {
  if (!is_on_ || (recorded == 0 && replayed == 0)) return;
  ++tally_.read_backs;
  if (replayed != recorded) differ(fmt::format("it gives {}", replayed));
}

void Verifier::check_read_back(driver::Digest recorded, driver::Digest replayed) {
  ++tally_.read_backs;
  if (replayed != recorded) differ("it reads other bytes");
}

void Verifier::check_frame(driver::Digest recorded, driver::Digest replayed) {
  ++tally_.frames;
  if (replayed != recorded) differ("the frame has other pixels");
}

}  // namespace glreel::replay
