#include "cli/commands.h"
#include "schema/listing.h"

namespace glreel::cli {

int run(const DumpOptions& options) {
  const Trace trace(options.file);
  print_listing(stdout, trace, choose_frames(options.frames, trace), {options.is_json, options.has_sources});
  return exit_status::done;
}

}  // namespace glreel::cli
