// The help, and what `cmake --install` gives. scripts/test-install tries a fresh clone and the Debian package.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <regex>

#include "tests/support/inspector_window.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The first group of each match.
std::vector<std::string> all_of(const std::string& text, const std::string& pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

class Help : public InspectorWindow {
 protected:
  [[nodiscard]] std::vector<std::string> commands() const {
    return all_of(must_run("glreel --help"), "\n  ([a-z]+)  ");
  }
  [[nodiscard]] std::string help(const std::string& command) const { return must_run("glreel " + command + " --help"); }
};

TEST_F(Help, HasAnExampleOfEachCommandThatWorks) {
  // Stand-ins for what the examples name. The first of them records gears.reel.
  write_file(at("glxgears"), "#!/bin/sh\nexec " + built("samples/robot_arm") + " 20");
  must_run("chmod +x glxgears; for name in scene good bad; do ln -s gears.reel $name.reel; done");
  must_run("apitrace trace -o gears.trace " + built("tests/with_glut"));
  record(scene("hostile_label") + " 400", "game.reel");
  ASSERT_THAT(commands(), testing::IsSupersetOf({"record", "inspect", "import"}));
  for (const std::string& command : commands()) {
    const auto examples = all_of(help(command), "\nExample:\n  (glreel " + command + " .+)\n");
    ASSERT_EQ(examples.size(), 1) << command;
    const Outcome outcome = run("PATH=.:$PATH " + examples[0] + (command == "inspect" ? " --screenshot s.png" : ""));
    EXPECT_EQ(outcome.status, 0) << examples[0] << ": " << outcome.err;
  }
}

TEST_F(Help, SaysWhatIsRequiredAndWhatNamesThereAre) {
  EXPECT_THAT(help("state"),
              HasSubstr("Usage: glreel state FILE --frame N --draw D [--device DEVICE] [--all] [--json]\n"));
  EXPECT_THAT(help("record"), HasSubstr("-- PROGRAM [ARGUMENT...]\n"));
  EXPECT_THAT(help("replay"), HasSubstr("polygon-offset"));
  EXPECT_THAT(help("inspect"), testing::AllOf(HasSubstr("back-faces"), Not(HasSubstr("--worker"))));
}

TEST_F(Help, MeetsANewcomersGuesses) {
  EXPECT_EQ(must_run("glreel help"), help(""));
  EXPECT_EQ(must_run("glreel help trim"), help("trim"));
  EXPECT_EQ(run("glreel").err, help(""));
  EXPECT_EQ(must_run("glreel --version"), "glreel " GLREEL_VERSION "\n");
  EXPECT_THAT(run("glreel recrod x").err, HasSubstr("there is no command \"recrod\""));
  EXPECT_THAT(run("touch a.reel; glreel a.reel").err, HasSubstr("put inspect before a trace"));
  record(built("samples/tetrahedron") + " 3");
  EXPECT_EQ(must_run("glreel dump a.reel --frame 2"), must_run("glreel dump a.reel --frames 2"));
}

class Installed : public Help {
 protected:
  Installed() { must_run(quoted(GLREEL_CMAKE) + " --install " + built("") + " --prefix first && mv first moved"); }

  /// What the line is after Tab has been pressed in a real shell.
  [[nodiscard]] std::string completed(const std::string& shell, const std::string& line) const {
    const std::string set_up = shell == "bash" ? ". moved/share/bash-completion/completions/glreel"
                                               : "bindkey -e; fpath+=$PWD/moved/share/zsh/site-functions; "
                                                 "autoload compinit; compinit -uD";
    // Control-A goes to the start of the line.
    write_file(at(".keys"), fmt::format("{}\n{}\t\x01>.line echo \nexit\n", set_up, line));
    must_run(fmt::format("HOME=$PWD TERM=vt100 script -qc '{} -i' /dev/null <.keys",
                         shell == "bash" ? "bash --norc" : "zsh -f"));
    return read_file(at(".line"));
  }
};

TEST_F(Installed, ManualPageHasEveryOptionAndExample) {
  const Outcome page = run("MANWIDTH=200 LC_ALL=C.UTF-8 man --warnings=w -M moved/share/man glreel");
  ASSERT_EQ(page.status, 0);
  EXPECT_EQ(page.err, "");
  for (const std::string& command : commands()) {
    const std::size_t start = page.out.find("\n   " + command + "\n");
    ASSERT_NE(start, std::string::npos) << command;
    const std::string section = page.out.substr(start, page.out.find("\n\n", page.out.find("Example:", start)) - start);
    const auto wanted = all_of(help(command), "\n  (-[^ ,]+(, [^ ]+)?|glreel .+)");
    EXPECT_GE(wanted.size(), 2) << command;
    for (const std::string& each : wanted) EXPECT_THAT(section, HasSubstr("  " + each));
  }
}

TEST_F(Installed, BashAndZshComplete) {
  must_run("mkdir pictures; touch 'my trace.reel' 'my notes.txt' picture.png");
  for (const std::string shell : {"bash", "zsh"}) {
    SCOPED_TRACE(shell);
    for (const auto& [typed, whole] : std::vector<std::pair<std::string, std::string>>{
             {"dia", "diagnose"},
             {"replay --head", "replay --headless"},
             {"replay --loop 2 my", "replay --loop 2 my trace.reel"},
             {"import my\\ n", "import my notes.txt"},
             {"inspect --show depth,wir", "inspect --show depth,wireframe"},
             {"inspect --show=wir", "inspect --show=wireframe"},
             {"replay --set polyg", "replay --set polygon-offset="},
             {"record -o x -- xdotoo", "record -o x -- xdotool"},
             {"record -- true --fra", "record -- true --fra"},
             {"info a.reel --js", "info a.reel --json"}})
      EXPECT_EQ(completed(shell, "glreel " + typed), "glreel " + whole + "\n");
    EXPECT_THAT(completed(shell, "glreel diagnose --pictures pic"), HasSubstr("--pictures pictures"));
  }
}

TEST_F(Installed, FishCompletes) {
  const auto offers = [this](const std::string& line) {
    return must_run(
        "touch 'my trace.reel'; HOME=$PWD fish --no-config -c \"set fish_function_path \\$__fish_data_dir/functions; "
        "source moved/share/fish/vendor_completions.d/glreel.fish; complete -C '" +
        line + "'\" | cut -f1");
  };
  EXPECT_EQ(offers("glreel dia"), "diagnose\n");
  EXPECT_EQ(offers("glreel replay --verb"), "--verbatim\n");
  EXPECT_EQ(offers("glreel replay my"), "my trace.reel\n");
}

TEST_F(Installed, DesktopKnowsATraceByNameAndByContent) {
  record(built("samples/tetrahedron") + " 1", "unnamed");
  EXPECT_EQ(must_run("desktop-file-validate moved/share/applications/glreel.desktop"), "");
  must_run("update-mime-database moved/share/mime; update-desktop-database moved/share/applications");
  must_run("echo text | tee named.reel > other");
  const std::string gio = "LC_ALL=C HOME=$PWD XDG_DATA_HOME=$PWD/moved/share gio ";
  for (const char* file : {"named.reel", "unnamed"})
    EXPECT_THAT(must_run(gio + "info -a standard::content-type " + file), HasSubstr("application/x-glreel")) << file;
  EXPECT_THAT(must_run(gio + "info -a standard::content-type other"), Not(HasSubstr("application/x-glreel")));
  EXPECT_THAT(must_run(gio + "mime application/x-glreel"), HasSubstr("glreel.desktop"));
  const std::string entry = read_file(at("moved/share/applications/glreel.desktop"));
  EXPECT_THAT(read_file(at("moved/share/icons/hicolor/scalable/apps/" + all_of(entry, "\nIcon=(.+)").at(0) + ".svg")),
              HasSubstr("<svg"));
  const std::string options = all_of(entry, "\nExec=glreel inspect (.+) %f").at(0);
  open(options + " unnamed");
  see_title("unnamed, frame 1");
  EXPECT_EQ(quit(), 0);
  open(options + " named.reel");
  see("welcome", ".*named.reel is not a.*");
}

TEST_F(Installed, ManualHasAllThatItLinksTo) {
  namespace fs = std::filesystem;
  std::size_t links = 0;
  for (const fs::path& page : fs::recursive_directory_iterator(at("moved/share/doc/glreel"))) {
    if (page.extension() != ".md") continue;
    for (const std::string& target : all_of(read_file(page), R"(\]\(([^):#]+)[#)])")) {
      EXPECT_TRUE(fs::exists(page.parent_path() / target)) << page << " links to " << target;
      ++links;
    }
  }
  EXPECT_GT(links, 50);
}

TEST_F(Installed, StartScreenRecordsWithTheInstalledLibrary) {
  write_file(at("program"), "#!/bin/sh\ncat /proc/$$/maps > maps\nexec " + built("samples/tetrahedron") + " 5");
  must_run("chmod +x program");
  open("", "PATH=\"$PWD/moved/bin:$PATH\"");
  click("record", "Program and arguments");
  type("./program");
  keys("Return");
  see("status", "tetrahedron: 6 frames.*");
  EXPECT_THAT(read_file(at("maps")), HasSubstr("/moved/lib/libglreel.so"));
}

}  // namespace
}  // namespace glreel::test
