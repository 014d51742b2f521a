// Programs that preloading cannot reach are named as such, and those with a sanitizer are reached.
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <unistd.h>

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

TEST_F(Reach, EndsAtStaticAnd32BitPrograms) {
  expect_obstacle(launched() + built("tests/static"), "static is statically linked");
  expect_obstacle("PATH=" + built("tests") + ":$PATH " + launched() + "static_pie", "is statically linked");
  expect_obstacle(launched() + built("tests/narrow"), "narrow is a 32-bit program");
  EXPECT_EQ(run(launched() + built("tests/static")).status, 2);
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
  must_run("chmod 777 .; mkdir bin lib; cp " + built("bin/glreel") + " bin; cp " + built("lib/libglreel.so") + " lib");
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
