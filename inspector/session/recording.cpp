#include "inspector/session/recording.h"

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

namespace glreel::session {

namespace fs = std::filesystem;

fs::path free_file_name(const std::string& stem, const std::string& extension) {
  std::error_code ignored;
  fs::path path = stem + extension;
  for (int number = 2; fs::exists(path, ignored); ++number) path = fmt::format("{}-{}{}", stem, number, extension);
  return fs::absolute(path, ignored);
}

Recording::Recording(const std::string& command) : output_(memfd_create("glreel-output", MFD_CLOEXEC)) {
  std::error_code ignored;
  const std::size_t start = std::min(command.find_first_not_of(' '), command.size());
  const std::string typed = command.substr(start, command.find_last_not_of(' ') + 1 - start);
  const bool is_file = fs::is_regular_file(typed, ignored);
  std::string name = fs::path(is_file ? typed : typed.substr(0, typed.find(' '))).filename();
  std::erase_if(name, [](char letter) { return letter == '"' || letter == '\''; });
  trace_ = free_file_name(name.empty() ? "program" : name, ".reel");
  std::vector<std::string> arguments = {"record", "-o", trace_, "--", fs::absolute(typed, ignored)};
  if (!is_file) {
    // The program takes the shell's place, so that it is the one to be stopped. Variables may come before it.
    arguments.back() = "/bin/sh";
    arguments.insert(arguments.end(), {"-c", "exec env " + typed});
  }
  child_.emplace(arguments,
                 std::vector{std::pair(output_.get(), STDOUT_FILENO), std::pair(output_.get(), STDERR_FILENO)});
}

void Recording::stop() const { child_->signal(SIGTERM); }

std::string Recording::output() const {
  constexpr off_t most_bytes = 2000;
  std::string text(most_bytes, '\0');
  const off_t start = std::max<off_t>(lseek(output_.get(), 0, SEEK_CUR) - most_bytes, 0);
  text.resize(std::max<ssize_t>(pread(output_.get(), text.data(), text.size(), start), 0));
  return text;
}

}  // namespace glreel::session
