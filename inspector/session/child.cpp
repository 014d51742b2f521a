#include "inspector/session/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <list>
#include <system_error>

namespace glreel::session {

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), "cannot open a channel to another process");
}

Descriptor::~Descriptor() { close(number_); }

Child::Child(const std::vector<std::string>& arguments, const std::vector<std::pair<int, int>>& descriptors) {
  constexpr int above_all_targets = 16;
  std::string name = "glreel";
  std::vector<char*> words = {name.data()};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // One of them may have the number that another is to get.
  std::list<Descriptor> copies;
  for (const auto& [own, theirs] : descriptors)
    posix_spawn_file_actions_adddup2(&actions,
                                     copies.emplace_back(fcntl(own, F_DUPFD_CLOEXEC, above_all_targets)).get(), theirs);
  // This stays the same program, even if its file is replaced.
  const int error = posix_spawn(&id_, "/proc/self/exe", &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start another process");
}

void Child::signal(int number) const {
  if (!status_) kill(id_, number);
}

void Child::give_way() const {
  constexpr int niceness = 10;
  setpriority(PRIO_PROCESS, id_, getpriority(PRIO_PROCESS, 0) + niceness);
}

std::optional<int> Child::reap(int flags) {
  int status = 0;
  if (!status_ && TEMP_FAILURE_RETRY(waitpid(id_, &status, flags)) != 0) status_ = status;
  return status_;
}

int Child::wait() { return *reap(0); }
std::optional<int> Child::poll() { return reap(WNOHANG); }

}  // namespace glreel::session
