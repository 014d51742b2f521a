#include "capture/preload/writer_process.h"

#include <sched.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include "capture/preload/settings.h"

/// glibc's other name for clone. ThreadSanitizer takes the usual one for a fork, and fails when memory is shared.
extern "C" decltype(clone) __clone;  // NOLINT(*-reserved-identifier,cert-dcl*,*-identifier-naming)

namespace glreel::capture {
namespace {

struct Launch {
  const char* const* arguments;
  const spool::Control* control;
  int error;
};

/// Runs in a short-lived child that shares the program's memory. When it ends, the writer is nobody's child.
int spawn_and_wait(void* argument) {
  auto& launch = *static_cast<Launch*>(argument);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // A session of its own keeps Ctrl-C and kills of the process group away. It inherits a mask of all signals too.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t writer = 0;
  char* no_environment = nullptr;
  launch.error = posix_spawn(&writer, launch.arguments[0], nullptr, &attributes,
                             const_cast<char* const*>(launch.arguments), &no_environment);
  const timespec pause{0, 100'000};
  while (launch.error == 0 && !launch.control->is_writer_ready &&
         syscall(SYS_wait4, writer, nullptr, WNOHANG, nullptr) == 0) {
    syscall(SYS_nanosleep, &pause, nullptr);
  }
  return 0;
}

}  // namespace

bool start_writer(int control_segment, const spool::Control& control) {
  const std::string segment = std::to_string(control_segment);
  const Settings& chosen = settings();
  const std::array<const char*, 7> arguments = {chosen.writer.c_str(), segment.c_str(),        chosen.program.c_str(),
                                                chosen.file.c_str(),   chosen.replace.c_str(), chosen.report.c_str()};
  Launch launch{arguments.data(), &control, 0};
  std::vector<std::byte> stack(64 << 10);
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  // No exit signal is named, so the program's wait() and SIGCHLD handler never learn of this child.
  const pid_t child = __clone(spawn_and_wait, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK, &launch);
  if (child < 0) launch.error = errno;
  if (child > 0) syscall(SYS_wait4, child, nullptr, __WCLONE, nullptr);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (launch.error != 0) {
    dprintf(STDERR_FILENO, "glreel: cannot start %s: %s; install it with the library\n", arguments[0],
            std::strerror(launch.error));
  }
  return control.is_writer_ready;
}

}  // namespace glreel::capture
