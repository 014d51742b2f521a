#include "cli/commands.h"
#include "inspector/server/server.h"
#include "inspector/ui/application.h"

namespace glreel::cli {
namespace {

std::optional<std::array<int, 2>> two_numbers(const std::vector<int>& numbers, const char* option,
                                              const char* example) {
  if (numbers.empty()) return std::nullopt;
  if (numbers.size() != 2) throw Error(fmt::format("{0} needs two numbers; write it like {0} {1}", option, example));
  return std::array{numbers[0], numbers[1]};
}

}  // namespace

int run(const InspectOptions& options) {
  const ui::Start start{options.file,
                        options.frame,
                        options.draw,
                        options.primitive,
                        options.finding,
                        two_numbers(options.pixel, "--pixel", "40,25"),
                        two_numbers(options.size, "--size", "1280x720"),
                        options.shown,
                        options.settings,
                        options.scale,
                        options.transcript,
                        options.shows_errors};
  if (options.is_worker) {
    server::serve(options.file);
  } else if (options.screenshot.empty()) {
    ui::run_window(start);
  } else if (options.file.empty()) {
    throw Error("--screenshot needs a trace; name one, as in: glreel inspect FILE --screenshot OUT.png");
  } else {
    ui::save_screenshot(start, options.screenshot);
  }
  return exit_status::done;
}

}  // namespace glreel::cli
