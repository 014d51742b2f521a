#include "tests/support/scratch.h"

#include <png.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <cstring>
#include <fstream>
#include <set>
#include <sstream>

#include "tests/support/lacking.h"

namespace glreel::test {

namespace fs = std::filesystem;

std::string quoted(const fs::path& path) {
  std::string text = "'";
  for (const char letter : path.string()) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return text + "'";
}

fs::path build_folder() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

std::string built(const std::string& path) { return quoted(build_folder() / path); }

std::string preloading(const std::string& folder, const std::string& library) {
  return "LD_LIBRARY_PATH=" + built(folder) + "${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} LD_PRELOAD=" + library + " ";
}

void skip(const std::string& reason) {
  [&reason] { GTEST_SKIP() << reason; }();
  // GoogleTest takes this for a result that has been reported.
  throw testing::AssertionException({testing::TestPartResult::kSkip, __FILE__, __LINE__, ""});
}

std::string read_file(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

void write_file(const fs::path& path, std::string_view content) { std::ofstream(path, std::ios::binary) << content; }

driver::ColorImage read_png(const fs::path& path) {
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_file(&png, path.c_str()) == 0)
    throw std::runtime_error(path.string() + ": " + png.message);
  png.format = PNG_FORMAT_RGBA;
  driver::ColorImage image(static_cast<int>(png.width), static_cast<int>(png.height));
  png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr);
  return image;
}

testing::AssertionResult are_same(const driver::ColorImage& first, const driver::ColorImage& second) {
  if (first.width != second.width || first.height != second.height) {
    return testing::AssertionFailure() << first.width << "x" << first.height << " against " << second.width << "x"
                                       << second.height;
  }
  for (int y = 0; y < first.height; ++y) {
    for (int x = 0; x < first.width; ++x) {
      if (std::memcmp(first.at(x, y).data(), second.at(x, y).data(), 3) == 0) continue;
      return testing::AssertionFailure() << "at " << x << "," << y << ": " << testing::PrintToString(first.at(x, y))
                                         << " against " << testing::PrintToString(second.at(x, y));
    }
  }
  return testing::AssertionSuccess();
}

std::size_t count_colors(const driver::ColorImage& image) {
  return std::set(image.pixels.begin(), image.pixels.end()).size();
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "glreel test XXXXXX";
  folder_ = mkdtemp(pattern.data());
}

Scratch::~Scratch() { fs::remove_all(folder_); }

Outcome Scratch::run(const std::string& command) const {
  // Unless it is told, GLFW 3.4 tries Wayland first, and complains.
  const std::string script = "export XDG_SESSION_TYPE=x11; cd " + quoted(folder_) +
                             " && exec </dev/null >.out 2>.err && ulimit -c 0 && PATH=" + built("bin") + ":$PATH\n" +
                             command;
  const pid_t child = fork();
  if (child == 0) _exit(execlp("timeout", "timeout", "-k", "2", "120", "bash", "-c", script.c_str(), nullptr));
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(at(".out")),
          read_file(at(".err")), usage.ru_maxrss};
}

std::string Scratch::must_run(const std::string& command) const {
  const Outcome outcome = run(command);
  if (const auto start = outcome.err.find("the driver lacks"); outcome.status == status_of_lacking_driver)
    skip(outcome.err.substr(start, outcome.err.find('\n', start) - start));
  if (outcome.status != 0)
    throw std::runtime_error(command + " ended with " + std::to_string(outcome.status) + ": " + outcome.err);
  return outcome.out;
}

std::vector<driver::ColorImage> Scratch::pictures_in(const std::string& name) const {
  std::vector<driver::ColorImage> pictures;
  for (const fs::path& path : std::set<fs::path>(fs::directory_iterator(at(name)), {}))
    pictures.push_back(read_png(path));
  return pictures;
}

}  // namespace glreel::test
