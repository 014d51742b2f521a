#include "capture/writer/drain.h"

#include <fcntl.h>

#include "schema/call_printer.h"
#include "schema/call_stream.h"
#include "tests/support/calls.h"
#include "tests/support/scratch.h"

namespace glreel::test {
namespace {

class Lanes : public Scratch {
 protected:
  Lanes() {
    for (auto& lane : lanes_) drain.add_lane(*(lane = std::make_unique<spool::Lane>()));
  }

  void put(std::size_t thread, const Words& words) {
    spool::Lane& lane = *lanes_.at(thread - 1);
    std::ranges::copy(words, lane.at(lane.head));
    lane.head += words.size();
  }
  void start_run(Word thread, Word run) { put(thread, {call_header(spool::message::run, 4), run, 0, thread, 0}); }
  void mark(Word thread, Word value) { put(thread, call(Command::glIndexi, {value})); }

  spool::Lane& lane(std::size_t thread) { return *lanes_.at(thread - 1); }

  /// Thread switches are negative.
  std::vector<int> merged() {
    drain.take_the_rest();
    drain.finish();
    std::vector<int> order;
    const Trace trace(at("a.reel"));
    for (CallStream stream(trace); const auto next = stream.next();) {
      order.push_back(static_cast<int>(first_word(*next)) * (next->command() == Command::switchThread ? -1 : 1));
    }
    return order;
  }

 private:
  std::array<std::unique_ptr<spool::Lane>, 3> lanes_;
  TraceWriter writer_{File(at("a.reel"), O_WRONLY | O_CREAT), ""};

 protected:
  capture::Drain drain{writer_};
};

TEST_F(Lanes, AreMergedInTheOrderOfTheirRuns) {
  start_run(2, 1);
  mark(2, 10);
  start_run(2, 3);
  mark(2, 30);
  start_run(1, 2);
  mark(1, 20);
  mark(1, 21);
  EXPECT_EQ(merged(), (std::vector{-2, 10, -1, 20, 21, -2, 30}));
}

TEST_F(Lanes, PutALateCallBeforeWhatFollowedIt) {
  start_run(1, 1);
  start_run(2, 2);
  mark(2, 10);
  while (drain.take_some()) {
  }
  mark(1, 20);
  mark(2, 30);
  EXPECT_EQ(merged(), (std::vector{-2, 10, -1, 20, -2, 30}));
}

TEST_F(Lanes, KeepTheOrderOfTwoRunsThatGoOnAfterAThirdHasStarted) {
  for (const Word thread : {2, 3, 1}) start_run(thread, thread == 1 ? 3 : thread - 1);
  while (drain.take_some()) {
  }
  mark(2, 10);
  mark(3, 20);
  mark(1, 30);
  EXPECT_EQ(merged(), (std::vector{-2, 10, -3, 20, -1, 30}));
}

TEST_F(Lanes, WaitForAMissingRunUntilTheProgramIsGone) {
  start_run(1, 2);
  mark(1, 10);
  EXPECT_FALSE(drain.take_some());
  EXPECT_EQ(merged(), (std::vector{10}));
}

TEST_F(Lanes, YieldACallThatWasWholeButNotYetPublished) {
  start_run(1, 1);
  mark(1, 10);
  mark(1, 20);
  lane(1).open_calls[0].state = lane(1).head.fetch_sub(2);
  EXPECT_EQ(merged(), (std::vector{10, 20}));
  EXPECT_EQ(Trace(at("a.reel")).index().unfinished_calls, std::vector<std::uint64_t>{1});
}

TEST_F(Lanes, ThatWereOverwrittenAreReported) {
  start_run(1, 1);
  put(1, {0xEEEE});
  EXPECT_THROW(drain.take_the_rest(), Error);
}

}  // namespace
}  // namespace glreel::test
