// Programs that preloading cannot reach are named as such, and those with a sanitizer are reached.
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <regex>

#include "capture/launcher.h"
#include "tests/support/recording.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reach : public Recording {
 protected:
  void expect_obstacle(const std::string& command, const std::string& cause) const {
    const Outcome outcome = run(command);
    EXPECT_NE(outcome.status, 0) << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause + ", so the recorder cannot be preloaded"));
    EXPECT_THAT(outcome.err, HasSubstr("there is no trace"));
    EXPECT_FALSE(exists(at("a.reel")));
  }

  [[nodiscard]] bool can_make_privileged_files() const {
    struct statvfs mount {};
    return getuid() == 0 && prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) == 0 && statvfs(at("").c_str(), &mount) == 0 &&
           (mount.f_flag & ST_NOSUID) == 0 && run("touch .x; chown 1:1 .x").status == 0;
  }
};

TEST_F(Reach, EndsAtStaticPrograms) {
  expect_obstacle(launched() + built("tests/static"), "static is statically linked");
  expect_obstacle("PATH=" + built("tests") + ":$PATH " + launched() + "static_pie", "is statically linked");
  expect_obstacle(launched() + built("tests/static_32"), "static_32 is statically linked");
  EXPECT_EQ(run(launched() + built("tests/static")).status, 2);
}

TEST_F(Reach, SaysHowToGet32BitsOnlyIfItLacksThem) {
  const bool lacks = !capture::can_record_32_bit_programs();
  for (const std::string& command : {built("tests/narrow"), "sh -c '\"$0\"; true' " + built("tests/narrow")}) {
    const std::string said = run(launched() + command).err;
    EXPECT_EQ(said.find("install g++-multilib") != std::string::npos, lacks) << said;
    EXPECT_THAT(said, Not(HasSubstr("ld.so")));
  }
}

TEST_F(Reach, LeavesALibraryWhatItHasUnderTheNamesOfGL) {
  const std::string opens = built("tests/opens_own_names") + " ";
  for (const std::string& program :
       {opens + built("tests/libEGL.so"), opens + built("tests/liblazy.so"), built("tests/links_own_names")}) {
    const std::string alone = must_run(program);
    EXPECT_THAT(alone, testing::StartsWith("1 1 7 42\n42\n"));
    const Outcome recorded = run(preloaded() + program);
    EXPECT_EQ(recorded.out + recorded.err, alone) << program;
  }
}

TEST_F(Reach, IncludesCallsThatPassThroughAnotherPreloadedLibrary) {
  for (const std::string order : {"liboverlay.so:libglreel.so", "libglreel.so:liboverlay.so"}) {
    const std::string printed =
        must_run("rm -f a.reel; export LD_LIBRARY_PATH=" + built("lib") + ":$LD_LIBRARY_PATH; GLREEL_FILE=a.reel " +
                 preloading("tests", order) + built("tests/presenting") + " aged | grep -c overlay");
    EXPECT_EQ(printed, "8\n") << order;
    EXPECT_EQ(ask("info a.reel")["frames"], 8) << order;
  }
}

/// The names tell what a function does, and those that need no wrapper are listed here.
TEST_F(Reach, IncludesEveryWayToPresentBindOrMakeAContext) {
  const std::regex matters(
      "<name>((?:glX|egl)\\w*(?:SwapBuffers|SubBuffer|Copy|Blit|BindTexImage|Make\\w*Current|(?:Create|Destroy|Delete|"
      "Free|Import)\\w*Context|"
      "Destroy\\w*(?:Pixmap|Pbuffer|Window|Surface)|Wait(?:GL|Client)\\b|ReleaseThread|Terminate)\\w*)</name></proto>");
  // Its context is another process's, and is marked as unsupported when it is made current.
  const std::set<std::string> harmless = {"glXImportContextEXT"};
  const std::string exported = must_run("nm -D --defined-only " + built("lib/libglreel.so"));
  std::size_t count = 0;
  for (const char* registry : {"glx.xml", "egl.xml"}) {
    std::istringstream lines(read_file(std::filesystem::path(GL_XML).replace_filename(registry)));
    std::smatch found;
    for (std::string line; std::getline(lines, line);) {
      if (!std::regex_search(line, found, matters) || harmless.contains(found[1])) continue;
      EXPECT_NE(exported.find(" " + found[1].str() + "\n"), std::string::npos) << found[1];
      ++count;
    }
  }
  EXPECT_GT(count, 40);
}

TEST_F(Reach, FollowsTheInterpretersOfScripts) {
  write_file(at("inner"), "#! ./static -x\n");
  write_file(at("outer"), "#!./inner\n");
  must_run("chmod +x inner outer; cp " + built("tests/static") + " .");
  expect_obstacle(launched() + "./outer", "./outer is run by ./static, which is statically linked");
}

TEST_F(Reach, EndsAtProgramsThatChangeTheirUserOrGroup) {
  if (!can_make_privileged_files()) GTEST_SKIP() << "only root can give a file to another user";
  must_run("cp /bin/true user; cp user group; chown 1:1 user group; chmod u+s user; chmod g+s group");
  expect_obstacle(launched() + "./user", "user is setuid");
  expect_obstacle(launched() + "./group", "group is setgid");
}

TEST_F(Reach, EndsAtFileCapabilities) {
  if (!can_make_privileged_files() ||
      run("cp /bin/true able && PATH=$PATH:/sbin setcap cap_sys_nice=ep able").status != 0)
    GTEST_SKIP() << "only root can give a file capabilities, with setcap";
  // They are no gain for root. Another user may be unable to enter the build folder.
  must_run("chmod 777 .; mkdir bin lib; cp " + built("bin/glreel") + " bin; cp -a " + built("lib") + "/*glreel* lib");
  expect_obstacle("setpriv --reuid 1 --regid 1 --clear-groups bin/" + launched() + "./able",
                  "able has file capabilities");
}

TEST_F(Reach, IncludesWhatOnlyLooksOutOfIt) {
  must_run("cp " + scene("") + " own; chmod ug+s own; chgrp $(id -g) own");
  for (const std::string& program :
       {std::string("./own returned"), "/lib64/ld-linux-x86-64.so.2 " + scene("returned")}) {
    EXPECT_THAT(must_run(launched() + program + " 2>&1"), Not(HasSubstr("preloaded")));
    EXPECT_FALSE(marks().empty());
  }
}

class AddressSanitizer : public Recording, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (run("test -x " + program()).status != 0) GTEST_SKIP() << GetParam() << " or its sanitizer is not installed";
  }
  static std::string program(const std::string& variant = "") { return built("tests/asan_" + GetParam() + variant); }
  /// Mesa has leaks. Older sanitizers fail at random where Linux spreads addresses widely.
  static std::string setting() { return "rm -f a.reel; ASAN_OPTIONS=detect_leaks=0 setarch -R "; }
};

TEST_P(AddressSanitizer, RunsUnderTheRecorder) {
  for (const std::string& command :
       {launched() + program(), preloaded() + program(), launched() + program("_options")}) {
    must_run(setting() + command);
    EXPECT_EQ(ask("info a.reel")["calls_by_name"]["glDrawArrays"], 1) << command;
  }
}

TEST_P(AddressSanitizer, StillFindsTheProgramsFault) {
  const Outcome outcome = run(setting() + launched() + program() + " faulty");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("heap-use-after-free"));
  EXPECT_EQ(ask("info a.reel")["frames"], 2);
}

INSTANTIATE_TEST_SUITE_P(, AddressSanitizer, testing::Values("gcc", "clang"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace glreel::test
