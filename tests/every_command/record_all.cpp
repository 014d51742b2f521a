// Calls the wrapper of every command once, over the fake driver. With an argument, buffers are bound.
#include <cstdio>

#include "capture/preload/window_system.h"
#include "capture/preload/wrappers.h"
#include "tests/every_command/fake_driver.h"

int main(int argc, char** /*argv*/) {
  using namespace glreel;
  test::FakeDriver& driver = test::install_fake_driver();
  driver.has_buffers_bound = argc > 1;
  capture::note_context_created(&driver, nullptr, {});
  capture::note_current(&driver, {}, {});
  std::vector<Command> commands = {Command::glFenceSync};
  for (unsigned id = event_count; id < command_count; ++id) commands.push_back(static_cast<Command>(id));
  for (const Command command : commands) {
    const test::Arguments sent = test::arguments_for(command);
    bool has_arrived = false;
    driver.on_call = [&](Command called, const test::Arguments& received) {
      has_arrived |= called == command && std::equal(received.begin(), received.end(), sent.begin());
    };
    test::fake_of(command).call(capture::wrapper_of(command), sent);
    // A binary of unknown origin is withheld on purpose.
    if (has_arrived || std::string_view(name_of(command)).starts_with("glProgramBinary")) continue;
    std::fprintf(stderr, "%s did not reach the driver as it was called\n", name_of(command));
    return 1;
  }
  return 0;
}
