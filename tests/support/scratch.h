// A folder for one test, and ways to run programs in it.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "driver/image.h"
#include "schema/json.h"

namespace glreel::test {

struct Outcome {
  int status = 0;
  std::string out, err;
  long peak_kilobytes = 0;
};

/// For a shell command.
std::string quoted(const std::filesystem::path& path);
std::filesystem::path build_folder();
/// Something that was built, such as "bin/glreel", quoted.
std::string built(const std::string& path);
/// The start of a command, for a library in a folder of the build.
std::string preloading(const std::string& folder, const std::string& library);
/// Ends the test, from any depth.
[[noreturn]] void skip(const std::string& reason);
/// The command that runs one of tests/scenes.
inline std::string scene(const std::string& name) { return built("tests/scenes") + " " + name; }
/// Writes a.trace. On EGL, since apitrace 11 misses the GLX contexts that GLFW 3.4 makes.
inline std::string under_apitrace(const std::string& scene) {
  return "SCENE_ON_EGL=1 apitrace trace --api egl -o a.trace " + scene;
}
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view content);
driver::ColorImage read_png(const std::filesystem::path& path);
/// Alpha is not compared, since a screen has none.
testing::AssertionResult are_same(const driver::ColorImage& first, const driver::ColorImage& second);
std::size_t count_colors(const driver::ColorImage& image);

/// The folder has a space in its name, so that every test tries that too.
class Scratch : public testing::Test {
 protected:
  Scratch();
  ~Scratch() override;

  [[nodiscard]] std::filesystem::path at(const std::string& name) const { return folder_ / name; }
  /// Runs a shell command in the folder, under a time limit, with glreel on the PATH.
  [[nodiscard]] Outcome run(const std::string& command) const;
  /// Fails the test unless the command succeeds, or skips it as lacking.h says. Returns its output.
  std::string must_run(const std::string& command) const;  // NOLINT(modernize-use-nodiscard)
  /// Records the program to a.reel, or to the file that is named.
  void record(const std::string& program, const std::string& file = "a.reel") const {
    must_run("glreel record -o " + file + " -- " + program);
  }
  /// What `glreel COMMAND --json` prints. It has to succeed.
  [[nodiscard]] Json ask(const std::string& command) const {
    return Json::parse(must_run("glreel " + command + " --json"));
  }
  /// The PNG files of a folder, in order.
  [[nodiscard]] std::vector<driver::ColorImage> pictures_in(const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace glreel::test
