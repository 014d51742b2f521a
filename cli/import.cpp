#include "capture/apitrace_import.h"
#include "capture/trace_file.h"
#include "cli/commands.h"

namespace glreel::cli {

int run(const ImportOptions& options) {
  capture::check_ordinary_file(options.output);
  capture::import_apitrace(options.file, options.output);
  report_recorded(options.output);
  return exit_status::done;
}

}  // namespace glreel::cli
