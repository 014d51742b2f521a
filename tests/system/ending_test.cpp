// However a program ends, its trace has every call, and names the one that it ended inside of.
#include <csignal>
#include <numeric>

#include "tests/support/recording.h"

namespace glreel::test {
namespace {

using testing::HasSubstr;
using testing::Not;

struct End {
  std::string scene;
  int status = 0;
  std::string inside;  // the start of the call's text
  int signal = 0;
};

std::vector<End> ends() {
  constexpr int crashed = 128 + SIGSEGV;
  std::vector<End> all = {{"returned", 0},
                          {"exit_at_once", 42},
                          {"quick_exit", 42},
                          {"replaced", 42},
                          {"stack_overflow", crashed},
                          {"uncaught", 128 + SIGABRT},
                          {"exit_in_thread", 42},
                          {"exit_handler", 42},
                          {"exit_beside_call", 42},
                          {"jump_out_of_call", 42},
                          {"fork_in_call", 42},
                          {"bad_vertex", crashed, "glVertex3fv(0x"},
                          {"bad_small_array", crashed, "glDrawArrays(GL_POINTS, 0, 3)"},
                          {"bad_large_array", crashed, "glDrawArrays(GL_POINTS, 0, 10000)"},
                          {"bad_image", crashed, "glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 256, 256, "},
                          {"bad_answer", crashed, "glGetIntegerv(GL_VIEWPORT, 0x"},
                          {"bad_names", crashed, "glGenTextures(2, 0x"},
                          {"bad_read_back", crashed, "glReadPixels(0, 0, 8, 8, GL_RGBA, GL_UNSIGNED_BYTE, 0x"},
                          {"bad_text", crashed, "glCreateShaderProgramv(GL_VERTEX_SHADER, 1, 0x"},
                          {"crash_in_thread", crashed, "glGetFloatv(GL_VIEWPORT, 0x"},
                          {"exit_in_call", 42, "glEnable("},
                          {"abort_after_inner_calls", 128 + SIGABRT, "glCreateShader("},
                          {"killed_after_long_callback", 128 + SIGKILL, "glDisable("},
                          {"exit_in_swap", 1, "swapBuffers("}};
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGKILL, SIGUSR1, SIGSEGV,
                           SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ, SIGSYS, SIGRTMIN})
    all.push_back({"signalled", 128 + signal, "", signal});
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGKILL, SIGTERM})
    all.push_back({"group_signalled", 128 + signal, "", signal});
  return all;
}

class Ends : public Recording {
 protected:
  static std::vector<Word> counting(std::size_t count = 20'000) {
    std::vector<Word> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }

  /// The numbers must be those that `dump` has.
  void expect_inside(const std::string& start) const {
    const Json calls = ask("info a.reel")["unfinished_calls"];
    const std::string text = must_run("glreel info a.reel");
    const Outcome replay = run("glreel replay a.reel");
    EXPECT_EQ(replay.status, 0) << replay.err;
    ASSERT_EQ(calls.size(), start.empty() ? 0 : 1) << calls;
    if (start.empty()) {
      EXPECT_THAT(text + replay.err, Not(HasSubstr("inside")));
      return;
    }
    const std::string number = calls[0]["call"].dump();
    EXPECT_THAT(calls[0]["text"].get<std::string>(), testing::StartsWith(start));
    EXPECT_EQ(calls[0]["function"], start.substr(0, start.find('(')));
    // Vertices, queries and swaps have no place in the program.
    if (start.starts_with("glDraw") || start.starts_with("glGenTextures") || start.starts_with("glEnable"))
      EXPECT_THAT(calls[0]["source"].dump(), HasSubstr("endings.cpp:"));
    EXPECT_THAT(must_run("glreel dump a.reel | grep '^ *" + number + " '"), HasSubstr(start));
    const std::string named = "call " + number + " of frame " + calls[0]["frame"].dump() + ", " + start;
    EXPECT_THAT(text, HasSubstr("ended inside " + named));
    EXPECT_THAT(replay.err, HasSubstr(named));
  }
};

class Ending : public Ends, public testing::WithParamInterface<End> {};

TEST_P(Ending, LosesNoCallAndKeepsTheStatus) {
  const End& end = GetParam();
  const std::string program = scene(end.scene) + " 3 " + std::to_string(end.signal);
  for (const std::string& command : {launched() + program, preloaded() + program}) {
    SCOPED_TRACE(command);
    // Of a signal that has ended its child, setsid passes on the bare number.
    EXPECT_EQ(run("rm -f a.reel; " + in_group() + command + "; exit $?").status % 128, end.status % 128);
    EXPECT_TRUE(marks() == counting());
    expect_inside(end.inside);
    EXPECT_EQ(files(), "a.reel\n");
  }
}

INSTANTIATE_TEST_SUITE_P(, Ending, testing::ValuesIn(ends()), [](const auto& info) {
  return info.param.scene + (info.param.signal == 0 ? "" : "_" + std::to_string(info.param.signal));
});

TEST_F(Ends, AtAnyInstructionLoseAndRepeatNothing) {
  for (int round = 0; round < 20; ++round) {
    EXPECT_EQ(run(launched() + scene("cut_off") + " 1 " + std::to_string(round)).status, 128 + SIGALRM);
    const std::size_t returned = std::stoul(must_run("od -An -td4 .returned"));
    const std::vector<Word> found = marks();
    EXPECT_TRUE(found == counting(returned) || found == counting(returned + 1)) << found.size() << " " << returned;
    Json counts = ask("info a.reel")["calls_by_name"];
    EXPECT_LE(counts.value("glIndexi", 0UL) + counts.value("glIndexiv", 0UL), returned + 1);
  }
}

TEST_F(Ends, KeepTheCallOfAThreadThatTheExitOvertook) {
  EXPECT_EQ(run(launched() + scene("exit_beside_call")).status, 42);
  EXPECT_EQ(ask("info a.reel")["calls_by_name"]["glCreateShader"], 1);
}

TEST_F(Ends, ByControlCOnATerminalLeaveAFinishedTrace) {
  write_file(at(".command"), "exec " + launched() + scene("interrupted"));
  const Outcome outcome =
      run("(until [ -e .ready ]; do sleep 0.01; done; printf '\\3') | SHELL=/bin/sh script -qec 'exec sh .command' "
          "/dev/null");
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  EXPECT_THAT(outcome.out, HasSubstr("recorded 3 frames"));
  EXPECT_TRUE(marks() == counting());
  expect_inside("");
}

TEST_F(Ends, AfterTheLastChosenFrameNameNoCall) {
  for (const char* name : {"returned", "rebinding"}) {
    must_run("glreel record --frames 0-1 -o a.reel -- " + scene(name));
    expect_inside("");
  }
}

TEST_F(Ends, InTheDriverDoNotEndTheReplay) {
  const Outcome recorded = run(launched() + scene("fatal_turn") + " 3 " + std::to_string(SIGSEGV));
  EXPECT_EQ(recorded.status, 128 + SIGSEGV);
  EXPECT_THAT(recorded.err, testing::ContainsRegex("the program ended inside call [0-9]+ of frame 3, glRotatef"));
  for (const char* options : {"", "--verify", "--verbatim", "--skip 10", "--profile out.json", "--loop 2"})
    EXPECT_EQ(run(dying() + "glreel replay --headless a.reel " + options).status, 0) << options;
  // The same call in a whole run does.
  record(scene("fatal_turn"));
  EXPECT_NE(run(dying() + "glreel replay --headless a.reel").status, 0);
}

TEST_F(Ends, LeaveNoSharedMemory) {
  // The fifth column has the process that made a segment.
  const std::string own = "awk -v id=$id '$5 == id && $4 > 8000000 {found = 1} END {exit !found}' /proc/sysvipc/shm";
  must_run(preloaded() + scene("waits_after_upload") + " & id=$!\nuntil " + own + "; do sleep 0.01; done\n" +
           "touch .go; wait $id || exit\n" +
           "while awk '{print $5}' /proc/sysvipc/shm | grep -qx $id; do sleep 0.01; done");
}

}  // namespace
}  // namespace glreel::test
