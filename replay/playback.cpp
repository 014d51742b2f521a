#include "replay/playback.h"

#include <chrono>

#include "driver/gl_api.h"
#include "replay/batch/runner.h"
#include "replay/targets.h"
#include "schema/call_printer.h"

namespace glreel::replay {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// The frames of a replay that the caller has made, which knows best how to play them.
class OwnFrames {
 public:
  explicit OwnFrames(Replay& replay) : replay_(replay) {}

  [[nodiscard]] std::uint64_t call_number() const { return replay_.stream().call_number(); }
  [[nodiscard]] std::uint64_t frame() const { return replay_.stream().frame(); }
  [[nodiscard]] static std::uint64_t batched_calls() { return 0; }
  std::optional<Call> play_frame(const auto& /*execute*/) { return replay_.play_frame(); }
  void mark() { marked_frame_ = frame(); }
  void repeat() { replay_.repeat_from(marked_frame_); }

 private:
  Replay& replay_;
  std::uint64_t marked_frame_ = 0;
};

/// `Frames` is Runner or OwnFrames.
template <typename Frames>
class Show {
 public:
  Show(Frames& frames, Replay& replay, Platform& platform, const Playback& playback, Played& played)
      : frames_(frames), replay_(replay), platform_(platform), playback_(playback), played_(played) {}

  /// The time since `start` counts as seeking.
  void play(std::uint64_t first, std::uint64_t end, Clock::time_point start) try {
    bool goes_on = play_until(first, Lap::before);
    frames_.mark();
    const GLuint first_thread = player_.stage().thread();
    const std::uint64_t batched_before = frames_.batched_calls();
    finish();
    played_.seek_seconds = seconds_since(std::exchange(start, Clock::now()));
    for (std::uint64_t loop = 0; goes_on && loop < playback_.loops; ++loop) {
      if (loop > 0) {
        frames_.repeat();
        player_.stage().switch_thread(first_thread);
      }
      const std::uint64_t first_call = frames_.call_number();
      goes_on = play_until(end, loop == 0 ? Lap::first : Lap::later);
      played_.frames += frames_.frame() - first;
      played_.calls += frames_.call_number() - first_call;
    }
    finish();
    played_.seconds = seconds_since(start);
    played_.batched_calls = frames_.batched_calls() - batched_before;
    played_.verified = player_.verifier().tally();
  } catch (const Damage& damage) {
    throw replay_.trace().damage_in(frames_.frame(), damage.what());
  }

 private:
  enum class Lap : std::uint8_t { before, first, later };

  /// Plays until the frame `end` is next, or the trace is over. False if the user has stopped it.
  bool play_until(std::uint64_t end, Lap lap) {
    while (frames_.frame() < end) {
      const std::uint64_t frame = frames_.frame();
      auto start = Clock::now();
      const auto last = play_frame();
      if (!last) break;
      if (lap == Lap::first && playback_.on_picture) {
        const auto paused = Clock::now();
        Picture picture = read_picture(player_.stage(), *last, playback_.reads_depth);
        picture.frame = frame;
        playback_.on_picture(std::move(picture));
        start += Clock::now() - paused;
      }
      replay_.present(*last);
      if (lap != Lap::before && playback_.on_frame) playback_.on_frame(frame, seconds_since(start));
      if (platform_.is_stop_wanted()) return false;
    }
    return true;
  }

  std::optional<Call> play_frame() {
    const auto& unfinished = replay_.trace().index().unfinished_calls;
    if (!playback_.verifies && unfinished.empty())
      return frames_.play_frame([&player = player_](Call call, std::uint64_t /*number*/) { player.execute(call); });
    return frames_.play_frame([this, &unfinished](Call call, std::uint64_t number) {
      // It may end this process as it ended the program.
      if (std::ranges::binary_search(unfinished, number)) return;
      player_.execute(call);
      if (played_.first_difference || player_.verifier().tally().differences == 0) return;
      played_.first_difference = {number, frames_.frame(), to_string(call), player_.verifier().difference()};
    });
  }

  void finish() {
    if (player_.stage().binding().context) gl::Finish();
  }

  Frames& frames_;
  Replay& replay_;
  Player& player_ = replay_.player();
  Platform& platform_;
  const Playback& playback_;
  Played& played_;
};

}  // namespace

Picture read_picture(Stage& stage, Call presenting, bool with_depth) {
  Picture picture;
  stage.with_surface(first_word(presenting), [&] {
    const driver::Target target = window_target(stage, side_presented_by(presenting));
    picture.color = driver::read_color(stage.context().features, target);
    if (with_depth) picture.depth = driver::read_depth(stage.context().features, target);
    if (with_depth) picture.stencil = driver::read_stencil(stage.context().features, target);
    if (!picture.color.empty()) return;
    stage.notify("a frame could not be read, as between glBegin and glEnd, and is shown black");
    picture.color = driver::ColorImage(target.width, target.height);
  });
  return picture;
}

Played play(const Trace& trace, Platform& platform, const Playback& playback, const Notify& notify) {
  const std::uint64_t first = playback.frames ? playback.frames->first : 0;
  const std::uint64_t end = playback.frames ? playback.frames->last + 1 : ~std::uint64_t{0};
  // To plan means to read the wanted frames once more, which does not pay if they are by far the greater part.
  const bool seeks = !playback.verifies && first > (end - first) / 8;
  Played played;
  const auto start = Clock::now();
  const bool runs_own_frames = playback.reach && !playback.verifies;
  const Aspects allowed = runs_own_frames ? 0 : allowed_aspects(trace, platform, playback);
  Seeker seeker(trace, platform, notify);
  const FrameRange reached = seeks ? *playback.frames : FrameRange{};
  const auto replay = playback.reach ? playback.reach(seeker, reached) : seeker.reach(reached);
  played.earlier_frames_drawn = seeks ? seeker.route().drawn_count() : first;
  if (playback.verifies) replay->player().verifier().switch_on();
  if (runs_own_frames) {
    OwnFrames frames(*replay);
    Show(frames, *replay, platform, playback, played).play(first, end, start);
  } else {
    Runner frames(trace, replay->player(), reached.first, playback, allowed);
    Show(frames, *replay, platform, playback, played).play(first, end, start);
  }
  return played;
}

}  // namespace glreel::replay
