#include "replay/playback.h"

#include <chrono>

#include "driver/gl_api.h"
#include "replay/player.h"
#include "replay/targets.h"
#include "schema/call_printer.h"
#include "schema/call_stream.h"

namespace glreel::replay {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

/// Like CallStream::for_each_until_frame_end, but it knows the number of each call.
std::optional<Call> verify_frame(CallStream& stream, Player& player, Played& played) {
  for (auto call = stream.next(); call; call = stream.next()) {
    if (ends_frame(call->command())) return call;
    player.execute(*call);
    if (played.first_difference || player.verifier().tally().differences == 0) continue;
    played.first_difference = {stream.call_number() - 1, stream.frame(), to_string(*call),
                               player.verifier().difference()};
  }
  return std::nullopt;
}

/// Plays until the frame `end` is next, or the trace is over. False if the user has stopped it.
bool play_until(Replay& replay, std::uint64_t end, Platform& platform, const Playback* watching, Played& played) {
  CallStream& stream = replay.stream();
  Player& player = replay.player();
  while (stream.frame() < end) {
    const auto last = player.verifier().is_on() ? verify_frame(stream, player, played) : replay.play_frame();
    if (!last) break;
    if (watching && watching->on_picture) {
      Picture picture = read_picture(player.stage(), *last, watching->reads_depth);
      picture.frame = stream.frame() - 1;
      watching->on_picture(std::move(picture));
    }
    replay.present(*last);
    if (platform.is_stop_wanted()) return false;
  }
  return true;
}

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
  auto start = Clock::now();
  Seeker seeker(trace, platform, notify);
  const FrameRange reached = seeks ? *playback.frames : FrameRange{};
  const auto replay = playback.reach ? playback.reach(seeker, reached) : seeker.reach(reached);
  played.earlier_frames_drawn = seeks ? seeker.route().drawn_count() : first;
  Player& player = replay->player();
  if (playback.verifies) player.verifier().switch_on();
  try {
    bool goes_on = play_until(*replay, first, platform, nullptr, played);
    const GLuint first_thread = player.stage().thread();
    if (player.stage().binding().context) gl::Finish();
    played.seek_seconds = seconds_since(std::exchange(start, Clock::now()));
    for (std::uint64_t loop = 0; goes_on && loop < playback.loops; ++loop) {
      if (loop > 0) {
        replay->repeat_from(first);
        player.stage().switch_thread(first_thread);
      }
      const std::uint64_t first_call = replay->stream().call_number();
      goes_on = play_until(*replay, end, platform, loop == 0 ? &playback : nullptr, played);
      played.frames += replay->stream().frame() - first;
      played.calls += replay->stream().call_number() - first_call;
    }
    if (player.stage().binding().context) gl::Finish();
    played.seconds = seconds_since(start);
    played.verified = player.verifier().tally();
    return played;
  } catch (const Damage& damage) {
    throw trace.damage_in(replay->stream().frame(), damage.what());
  }
}

}  // namespace glreel::replay
