#include "cli/commands.h"
#include "inspector/ui/application.h"

namespace glreel::cli {

int run(const InspectOptions& options) {
  ui::Start start{options.file, options.frame, options.draw, options.primitive};
  if (!options.pixel.empty()) {
    if (options.pixel.size() != 2) throw Error("--pixel needs two numbers; write it like --pixel 40,25");
    start.pixel = {options.pixel[0], options.pixel[1]};
  }
  if (options.screenshot.empty()) {
    ui::run_window(start);
  } else if (options.file.empty()) {
    throw Error("--screenshot needs a trace; name one, as in: glreel inspect FILE --screenshot OUT.png");
  } else {
    ui::save_screenshot(start, options.screenshot);
  }
  return exit_status::done;
}

}  // namespace glreel::cli
