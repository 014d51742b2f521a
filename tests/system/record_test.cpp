#include "tests/support/recording.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Record : public Recording {};

TEST_F(Record, GoesUnnoticed) {
  must_run(scene("unnoticed"));
  must_run("glreel record -o a.reel -- " + scene("unnoticed"));
  EXPECT_GT(Trace(at("a.reel")).index().calls, 3'000'000);
}

TEST_F(Record, EndsAFrameOnlyWhereAFlushPresents) {
  must_run("glreel record -o a.reel -- " + scene("rebinding"));
  // GLFW's own, and one for each glFinish.
  EXPECT_EQ(Trace(at("a.reel")).index().frames, 4);
}

TEST_F(Record, SurvivesFork) {
  must_run("glreel record -o a.reel -- " + scene("forking"));
  EXPECT_EQ(marks(), (std::vector<Word>{0, 1, 2}));
  EXPECT_EQ(files(), "a.reel\n");
}

TEST_F(Record, KeepsTheOrderBetweenThreads) {
  must_run("glreel record -o a.reel -- " + scene("taking_turns"));
  const std::vector<Word> order = marks();
  EXPECT_EQ(order.size(), 20'000);
  EXPECT_TRUE(std::ranges::is_sorted(order));
  EXPECT_EQ(Trace(at("a.reel")).index().threads, 2);
}

TEST_F(Record, LetsThreadsThatShareNothingRunApart) {
  record(scene("unshared_turns"));
  std::vector<Word> order = marks();
  EXPECT_EQ(order.size(), 20'000);
  std::ranges::stable_sort(order, {}, [](Word mark) { return mark % 2; });
  EXPECT_TRUE(std::is_sorted(order.begin(), order.begin() + 10'000) &&
              std::is_sorted(order.begin() + 10'000, order.end()));
  // Keeping the order of all turns would take a switch for each.
  EXPECT_LT(ask("info a.reel")["calls_by_name"]["switchThread"], 19'000);
}

TEST_F(Record, KeepsTheCallsOfThreadsThatComeAndGo) {
  record(scene("crowd"));
  const std::vector<Word> found = marks();
  EXPECT_EQ(found.size(), 1200);
  EXPECT_EQ(std::set(found.begin(), found.end()).size(), 1200);
  EXPECT_EQ(Trace(at("a.reel")).index().threads, 13);
}

TEST_F(Record, GoesOnWhileAnotherThreadIsStoppedInsideIt) {
  record(scene("stalled_partner"));
  EXPECT_EQ(marks(), (std::vector<Word>{1, 1, 2}));
  EXPECT_GT(Trace(at("a.reel")).index().calls, 1'000'000);
}

TEST_F(Record, StoresOnlyWhatChangesInABufferThatIsMappedAgain) {
  record(scene("remapped_buffer 1"));
  // Of fourteen mappings: the first, and the first after the contents have become undefined.
  EXPECT_EQ(Trace(at("a.reel")).index().sizes->blobs, 2 << 20);
}

TEST_F(Record, PassesOnStreamsAndOtherPreloads) {
  const Outcome outcome =
      run("echo in | LD_PRELOAD=libm.so.6 glreel record -- bash -c 'cat; echo $LD_PRELOAD; echo err >&2; \"$@\"' - " +
          scene("forking"));
  EXPECT_THAT(outcome.out, StartsWith("in\nlibm.so.6:"));
  EXPECT_THAT(outcome.err, StartsWith("err\nglreel: recorded 4 frames and "));
  EXPECT_EQ(files(), "bash.reel\n");
}

TEST_F(Record, GivesEachProcessItsOwnFile) {
  write_file(at("both"), scene("forking") + "\ncd /\n" + scene("quick_exit") + "\n");
  EXPECT_EQ(run("chmod +x both; glreel record -o a.reel -- ./both").status, 42);
  EXPECT_EQ(marks("a.reel").size(), 3);
  EXPECT_EQ(marks("a.1.reel").size(), 20'000);
}

TEST_F(Record, OverwritesOnlyWhatItIsToldTo) {
  write_file(at("scenes.reel"), "precious");
  write_file(at("a.reel"), "precious");
  must_run("glreel record -- " + scene("forking"));
  EXPECT_THAT(run(preloaded() + scene("forking")).err, HasSubstr("a.1.reel"));
  EXPECT_EQ(run("glreel record -o a.reel -- true").status, 2);
  EXPECT_EQ(run("glreel record -o a.reel -- ./missing").status, 2);
  EXPECT_EQ(read_file(at("scenes.reel")) + read_file(at("a.reel")), "preciousprecious");
  EXPECT_EQ(files(), "a.1.reel a.reel scenes.1.reel scenes.reel\n");
  must_run("glreel record -o a.reel -- " + scene("forking"));
  EXPECT_EQ(marks().size(), 3);
}

TEST_F(Record, NamesWhatItCannotHold) {
  for (const std::string& command : {"glreel record -o a.reel -- " + scene("unsupported"),
                                     std::string("glreel info a.reel"), std::string("glreel replay a.reel")}) {
    EXPECT_THAT(must_run(command + " 2>&1"), testing::AllOf(HasSubstr("glGenNamesAMD"), HasSubstr("glFromTheFuture")))
        << command;
  }
}

TEST_F(Record, HidesExtensionsThatItCannotHold) {
  const auto lists = [this](const std::string& command) {
    std::istringstream lines(must_run(command));
    std::array<std::set<std::string>, 2> both;
    for (auto& names : both) {
      std::string line;
      std::getline(lines, line);
      std::istringstream words(line);
      names = {std::istream_iterator<std::string>(words), {}};
    }
    EXPECT_EQ(both[0], both[1]) << "glGetString and glGetStringi must agree";
    return both[0];
  };
  const auto alone = lists(scene("extensions"));
  const auto recorded = lists("glreel record -- " + scene("extensions"));
  EXPECT_TRUE(alone.contains("GL_IBM_multimode_draw_arrays") && !recorded.contains("GL_IBM_multimode_draw_arrays"));
  EXPECT_TRUE(recorded.contains("GL_EXT_direct_state_access") && recorded.contains("GL_EXT_texture_edge_clamp"));
  EXPECT_LT(alone.size() - recorded.size(), 15);
}

TEST_F(Record, AndReplayNeedNoMoreMemoryForALongerRun) {
  constexpr long most_kilobytes = 100'000;
  const long alone = run(scene("long_run")).peak_kilobytes;
  // The writer is nobody's child, so its peak has to be read while it runs.
  const Outcome recorded =
      run("glreel record -o a.reel -- bash -c '\"$@\" & while [ ! -s a.reel ]; do sleep 0.01; done; "
          "while kill -0 $!; do pgrep -f \"glreel-writer.*$PWD\" | while read id; do grep VmHWM /proc/$id/status; "
          "done; sleep 0.05; done' - " +
          scene("long_run") + " | awk '$2 > most {most = $2} END {print most}'");
  const long writer = std::stol(recorded.out);
  EXPECT_GT(writer, 8000);
  EXPECT_LT(recorded.peak_kilobytes - alone + writer, most_kilobytes);
  EXPECT_GT(Trace(at("a.reel")).index().calls, 23'000'000);
  const Outcome replayed = run("glreel replay a.reel");
  EXPECT_EQ(replayed.status, 0);
  EXPECT_LT(replayed.peak_kilobytes - alone, most_kilobytes);
}

TEST_F(Record, WorksFromAnInstallationWithAnAwkwardPath) {
  must_run(quoted(GLREEL_CMAKE) + " --install " + built("") + " --prefix installed");
  for (const std::string prefix : {"a prefix: é", "$LIB"}) {
    // Not in the scratch folder, whose own name has a space.
    must_run(R"(top=$(mktemp -d); trap 'rm -r "$top"' EXIT; place=$top/)" + quoted(std::filesystem::path(prefix)) +
             R"(; cp -r installed "$place" && "$place/bin/glreel" record -o 'trace: é' -- )" + scene("forking"));
    EXPECT_EQ(marks("trace: é").size(), 3);
  }
  must_run(
      "mv installed 'ü ö'; GLREEL_FILE='bare: é' LD_LIBRARY_PATH=\"$PWD/ü ö/lib:$LD_LIBRARY_PATH\" "
      "LD_PRELOAD=libglreel.so " +
      scene("forking"));
  must_run("glreel trim 'bare: é' --frames 1-2 -o 'ü ö/trimmed: é'");
  EXPECT_EQ(marks("ü ö/trimmed: é").back(), 1);
}

}  // namespace
}  // namespace glreel::test
