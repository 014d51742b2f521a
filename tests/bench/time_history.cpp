// Times pixel histories beside plain replays of their frame, and prints both in seconds: time_history FILE FRAME
#include <chrono>

#include "inspector/analysis/stepper.h"
#include "tests/support/properties.h"

namespace {

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) try {
  using namespace glreel;
  if (argc != 3) return 2;
  const Trace trace(argv[1]);
  const auto platform = replay::open_headless_platform();
  const std::uint64_t number = std::stoull(argv[2]);
  analysis::Stepper frame(trace, *platform, test::ignore);
  frame.open(number);
  frame.prepare();
  const analysis::FrameFacts& facts = frame.facts();
  const driver::ColorImage& picture = frame.presented().color;
  // The history of a bare pixel is short.
  std::vector<int> covered;
  for (int pixel = 0; pixel < std::ssize(picture.pixels); ++pixel) {
    if (picture.pixels[pixel] != picture.pixels.back()) covered.push_back(pixel);
  }
  if (covered.empty()) throw Error("the frame is blank");
  // A history includes rewinding the frame, as in the inspector.
  std::vector<double> replays;
  std::vector<double> histories;
  std::size_t events = 0;
  for (int place = 0; place < 9; ++place) {
    replays.push_back(replay::play(trace, *platform, {.frames = FrameRange{number, number}}, test::ignore).seconds);
    const int pixel = covered[covered.size() * (place + 1) / 10];
    const int x = pixel % picture.width;
    const int y = pixel / picture.width;
    histories.push_back(seconds_for([&] {
      for (const analysis::PixelHistory& history : analysis::pixel_history(frame, x, y))
        events += history.events.size();
    }));
  }
  std::ranges::sort(replays);
  std::ranges::sort(histories);
  fmt::print("{} {} {} {} {}\n", facts.draws.size(), events / histories.size(), replays[4], histories[4],
             histories.back());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
