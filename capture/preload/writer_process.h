// Starts the writer so that the program cannot notice: it gets no child, no SIGCHLD and no descriptor.
#pragma once

#include "capture/spool.h"

namespace glreel::capture {

/// Returns once the writer has its file, or false after saying on stderr why there is none.
bool start_writer(int control_segment, const spool::Control& control);

}  // namespace glreel::capture
