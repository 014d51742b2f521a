#include "capture/launcher.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "capture/spool.h"
#include "capture/trace_file.h"
#include "schema/error.h"

namespace glreel::capture {
namespace {

namespace fs = std::filesystem;

/// Both kinds of list are separated by colons.
std::string joined(std::string_view first, std::string_view second) {
  return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : ":", second);
}

std::string_view variable(const char* name) { return getenv(name) ? getenv(name) : ""; }

fs::path library_folder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/glreel"; }

std::string preload_list() {
  fs::path folder = library_folder();
  if (const fs::path library = folder / "x86_64/libglreel.so"; !fs::exists(library))
    throw Error(fmt::format("{} is missing; build or install glreel again", library.string()));
  // LD_PRELOAD is split at the first two and expands the third, and has no way to quote them.
  if (folder.string().find_first_of(" :$") != std::string::npos)
    folder = path_of_descriptor(open(folder.c_str(), O_PATH | O_CLOEXEC));
  // The loader of each process fills that in. Unlike LD_LIBRARY_PATH, launch scripts leave it alone.
  return joined(variable("LD_PRELOAD"), (folder / "$PLATFORM/libglreel.so").string());
}

/// The file that the first trace goes to. It is made at once, so that a bad path is known before the program runs.
class Output {
 public:
  Output(const fs::path& wanted, bool may_replace) {
    std::error_code ignored;
    check_ordinary_file(wanted);
    const bool replaces = may_replace && fs::exists(wanted, ignored);
    if (replaces) stamp_ = File(wanted, O_WRONLY).stamp();
    path_ = fs::absolute(claim_trace_file(wanted, stamp_).path());
  }
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() {
    std::error_code ignored;
    if (stamp_.empty() && fs::is_empty(path_, ignored)) fs::remove(path_, ignored);
  }

  void announce() const {
    setenv(spool::file_variable, path_.c_str(), 1);
    setenv(spool::replace_variable, stamp_.c_str(), 1);
  }

 private:
  fs::path path_;
  std::string stamp_;
};

std::array<int, 2> make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  return ends;
}

std::string read_until_closed(const std::array<int, 2>& pipe) {
  close(pipe[1]);
  std::string all;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(pipe[0], block.data(), block.size())) > 0;) all.append(block.data(), size);
  close(pipe[0]);
  return all;
}

/// Not posix_spawnp, which refuses the scripts without a #! line that a shell would run.
pid_t start(const std::vector<std::string>& command, const sigset_t& mask) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](const auto& word) { return const_cast<char*>(word.c_str()); });
  const auto failure = make_pipe();
  const pid_t program = fork();
  if (program == 0) {
    sigprocmask(SIG_SETMASK, &mask, nullptr);
    execvp(arguments[0], arguments.data());
  }
  if (program <= 0) dprintf(failure[1], "%s", std::strerror(errno));
  if (program == 0) _exit(127);
  if (const std::string cause = read_until_closed(failure); !cause.empty()) {
    const bool is_here = command[0].find('/') == std::string::npos && access(command[0].c_str(), X_OK) == 0;
    throw Error(
        fmt::format("cannot start {}: {}; {}", command[0], cause,
                    is_here ? "for the one in this folder write ./" + command[0] : "check its name and permissions"));
  }
  return program;
}

int run_to_end(const std::vector<std::string>& command) {
  sigset_t awaited;
  sigset_t before;
  sigemptyset(&awaited);
  for (const int signal : {SIGCHLD, SIGINT, SIGQUIT, SIGTERM, SIGHUP}) sigaddset(&awaited, signal);
  std::signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &awaited, &before);
  const pid_t program = start(command, before);
  int status = 0;
  while (waitpid(program, &status, WNOHANG) == 0) {
    siginfo_t info{};
    // What the terminal sends, the program has received itself.
    if (sigwaitinfo(&awaited, &info) > 0 && info.si_signo != SIGCHLD && info.si_code != SI_KERNEL) {
      kill(program, info.si_signo);
    }
  }
  // A signal that ended the program may have been sent here too.
  for (const timespec now{}; sigtimedwait(&awaited, nullptr, &now) > 0;) {
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

bool can_record_32_bit_programs() { return GLREEL_HAS_32_BITS; }

Recording record_program(const std::vector<std::string>& command, const fs::path& output, bool may_replace) {
  const Output first_trace(output, may_replace);
  const auto reports = make_pipe();
  first_trace.announce();
  setenv(spool::report_variable, path_of_descriptor(reports[1]).c_str(), 1);
  setenv("LD_PRELOAD", preload_list().c_str(), 1);
  // The library says this too, but not to a program that has default options of its own.
  setenv("ASAN_OPTIONS", joined(spool::asan_options, variable("ASAN_OPTIONS")).c_str(), 1);
  Recording recording;
  recording.exit_status = run_to_end(command);
  const std::string names = read_until_closed(reports);
  for (std::size_t start = 0; start < names.size();) {
    const std::string name = &names[start];
    start += name.size() + 1;
    if (!name.empty()) recording.traces.emplace_back(name);
    recording.has_write_failed |= name.empty();
  }
  return recording;
}

}  // namespace glreel::capture
