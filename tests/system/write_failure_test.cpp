// Full disks, limits and kills: the program runs on, and no command leaves half a file or harms one.
#include <csignal>

#include "tests/support/recording.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

enum class Shortage : bool { size_limit, full_disk };

class NoRoom : public Recording, public testing::WithParamInterface<Shortage> {
 protected:
  void SetUp() override {
    if (GetParam() == Shortage::full_disk && run("unshare -rm mount -t tmpfs none .").status != 0)
      GTEST_SKIP() << "this user cannot have a private mount";
  }

  static const char* cause() { return GetParam() == Shortage::full_disk ? "No space left" : "File too large"; }

  /// Runs the script where the folder `small` takes that much. Afterwards `left` has what stayed in it.
  [[nodiscard]] Outcome run_with_room(int kilobytes, const std::string& script) const {
    write_file(at(".script"), script);
    // Mesa's cache would meet a limit too, and so would the messages if they went straight to a file.
    const std::string start =
        "set -o pipefail; rm -rf small left; mkdir small; export MESA_SHADER_CACHE_DISABLE=true; ";
    const std::string keep = "; status=$?; rm -f small/.used; cp -r small left; exit $status";
    if (GetParam() == Shortage::size_limit)
      return run(start + "(ulimit -f " + std::to_string(kilobytes) + "; bash .script) 2>&1 | cat >&2" + keep);
    return run(start + "unshare -rm bash -c 'mount -t tmpfs -o size=" + std::to_string(kilobytes + 4) +
               "k none small && echo > small/.used && bash .script >&2" + keep + "'");
  }

  /// The command gets an output that is new, and one that is there.
  void expect_no_half_file(const std::string& command) const {
    const Outcome outcome =
        run_with_room(64, "echo precious > small/old; " + command + " -o small/new; " + command + " -o small/old");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause()), HasSubstr("/small"), Not(HasSubstr("/proc/"))));
    EXPECT_EQ(must_run("ls -A left; cat left/old"), "old\nprecious\n");
  }
};

TEST_P(NoRoom, IsToldWhileTheProgramRunsOn) {
  const std::string program = "bash -c '\"$@\"; echo ended $?' - " + scene("waits_after_upload");
  for (const auto& [command, status] : {std::pair<std::string, int>("glreel record -o small/a.reel -- " + program, 2),
                                        {preloaded() + "GLREEL_FILE=small/a.reel " + program, 0}}) {
    const Outcome outcome = run_with_room(
        9000, "rm -f .go; " + command + " & until grep -q 'has stopped' .err; do sleep 0.01; done; touch .go; wait $!");
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause()), HasSubstr("small/a.reel"), HasSubstr("ended 0")));
    EXPECT_GE(Trace(at("left/a.reel")).index().frames, 1);
    EXPECT_EQ(run("glreel info left/a.reel").status, 3);
    EXPECT_EQ(run("glreel replay left/a.reel --snapshots left/pictures").status, 3);
    EXPECT_FALSE(pictures_in("left/pictures").empty());
  }
}

TEST_P(NoRoom, FromTheStartLeavesNoFile) {
  const Outcome outcome =
      run_with_room(0, preloaded() + "GLREEL_FILE=small/b.reel " + scene("returned") +
                           " && echo unharmed; glreel record -o small/a.reel -- " + scene("returned"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause()), HasSubstr("unharmed")));
  EXPECT_EQ(must_run("ls -A left"), "");
}

TEST_P(NoRoom, ForATrimmedTraceLeavesNoHalfFile) {
  record(scene("large_arrays"));
  expect_no_half_file("glreel trim a.reel --frames 1-2");
}

TEST_P(NoRoom, ForAnImportLeavesNoHalfFile) {
  must_run(under_apitrace(scene("large_arrays")));
  expect_no_half_file("glreel import a.trace");
}

INSTANTIATE_TEST_SUITE_P(, NoRoom, testing::Values(Shortage::size_limit, Shortage::full_disk),
                         [](const auto& info) { return info.param == Shortage::full_disk ? "Disk" : "Limit"; });

class Outputs : public Recording {};

TEST_F(Outputs, OfATrimThatDiesHalfWayDoNotAppear) {
  record(scene("fatal_turn"));
  write_file(at("old"), "precious");
  for (const std::string output : {"new", "old"})
    EXPECT_NE(run(dying() + "glreel trim a.reel --frames 3 -o " + output).status, 0);
  EXPECT_EQ(files(), "a.reel old\n");
  EXPECT_EQ(read_file(at("old")), "precious");
}

TEST_F(Outputs, OfARecordingWhoseTrimDiesStayWhole) {
  EXPECT_NE(run(dying() + "glreel record --frames 3 -o a.reel -- " + scene("fatal_turn")).status, 0);
  EXPECT_EQ(files(), "a.reel\n");
  EXPECT_EQ(ask("info a.reel")["frames"], 4);
}

TEST_F(Outputs, OfAnImportThatIsKilledDoNotAppear) {
  // In the player's place, a program that draws and then kills its process group.
  write_file(at("apitrace"), "#!/bin/sh\nexec " + scene("group_signalled") + " 3 9\n");
  write_file(at("old"), "precious");
  for (const std::string output : {"new", "old"}) {
    EXPECT_EQ(
        run("chmod +x apitrace; PATH=$PWD:$PATH " + in_group() + "glreel import apitrace -o " + output).status % 128,
        SIGKILL);
  }
  EXPECT_EQ(files(), "apitrace old\n");
  EXPECT_EQ(read_file(at("old")), "precious");
}

TEST_F(Outputs, ThatAreTheInputUnderAnyNameAreRefused) {
  record(scene("cleared"));
  const std::string original = read_file(at("a.reel"));
  must_run("ln a.reel hard; ln -s a.reel soft; ln -s . here; chmod +x a.reel");
  for (const std::string output : {"a.reel", "hard", "soft", "here/a.reel"}) {
    for (const std::string& command : {"trim a.reel --frames 1 -o " + output, "import a.reel -o " + output,
                                       "record -o " + output + " -- ./a.reel"}) {
      const Outcome outcome = run("glreel " + command);
      EXPECT_EQ(outcome.status, 2);
      EXPECT_THAT(outcome.err, HasSubstr("is the file that is read")) << command;
    }
  }
  EXPECT_EQ(read_file(at("a.reel")), original);
}

TEST_F(Outputs, KeepTheirLinksAndPermissions) {
  must_run("touch private; chmod 600 private; ln -s private link");
  must_run("glreel record --frames 2 -o link -- " + scene("cleared"));
  EXPECT_EQ(must_run("readlink link; stat -c %a private"), "private\n600\n");
  EXPECT_EQ(ask("info private")["frames"], 1);
}

TEST_F(Outputs, WorkWhereEveryFileNeedsAName) {
  const std::string plain = preloading("tests", "libno_nameless_files.so");
  record(scene("large_arrays"));
  EXPECT_THAT(
      run("ulimit -f 64; MESA_SHADER_CACHE_DISABLE=true " + plain + "glreel trim a.reel --frames 1 -o b.reel").err,
      HasSubstr(".part: File too large"));
  EXPECT_EQ(files(), "a.reel\n");
  must_run(plain + "glreel trim a.reel --frames 1 -o b.reel");
  EXPECT_EQ(files(), "a.reel b.reel\n");
  EXPECT_EQ(ask("info b.reel")["frames"], 1);
}

}  // namespace
}  // namespace glreel::test
