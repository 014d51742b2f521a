// Brings a replay to the start of a frame, without the drawing and the objects that cannot affect what is wanted.
// docs/architecture.md says why the result is that of a whole replay.
#pragma once

#include "replay/player.h"
#include "replay/seek/route.h"
#include "schema/call_stream.h"

namespace glreel::replay {

/// A player, and the calls that it has yet to execute.
class Replay {
 public:
  /// Blobs before `first_used_frame` are read only if they are used.
  Replay(const Trace& trace, Platform& platform, Notify notify, std::uint64_t first_used_frame,
         ContextChoice choice = ContextChoice::as_recorded)
      : trace_(trace),
        player_(platform, std::move(notify), trace.index(), choice),
        stream_(std::in_place, trace, 0, first_used_frame) {}
  virtual ~Replay() = default;

  Player& player() { return player_; }
  CallStream& stream() { return *stream_; }
  [[nodiscard]] const Trace& trace() const { return trace_; }

  /// Executes the rest of the frame, but for the call that ends it. That is returned; nothing is if the trace ends
  /// first.
  virtual std::optional<Call> play_frame() {
    return stream_->for_each_until_frame_end([this](Call call) { player_.execute(call); });
  }
  /// Executes that call.
  virtual void present(Call presenting) { player_.execute(presenting); }
  /// Goes on with the calls of that frame, from the state that there is now.
  void repeat_from(std::uint64_t frame) { stream_.emplace(trace_, frame, frame); }

  /// These serve the way to the wanted frames; see PreludeSink.
  virtual void pass_frame(bool /*is_drawn*/) {}
  virtual void issue(Call call, Origin /*origin*/) { player_.execute(call); }
  [[nodiscard]] virtual bool follows_effects() const { return false; }
  /// Only if it follows them, and not for a call that is known to have failed.
  virtual void take_effect(Call /*call*/, Origin /*origin*/) {}

 private:
  const Trace& trace_;
  Player player_;
  std::optional<CallStream> stream_;
};

/// Damage is thrown with the frame in its message.
class Seeker {
 public:
  Seeker(const Trace& trace, Platform& platform, Notify notify, Progress progress = {})
      : trace_(trace), platform_(platform), notify_(std::move(notify)), progress_(std::move(progress)) {}

  /// Makes a `Kind` of replay, with the further arguments, that is right for the wanted frames and for no later ones.
  /// To reach the same frames again takes no planning.
  template <typename Kind = Replay, typename... More>
  std::unique_ptr<Kind> reach(FrameRange wanted, const More&... more) {
    const auto make = [&](std::uint64_t first_used, const Notify& notify) {
      return std::make_unique<Kind>(trace_, platform_, notify, first_used, more...);
    };
    return std::unique_ptr<Kind>(static_cast<Kind*>(reach_with(wanted, make).release()));
  }
  /// Makes the next reach() of those frames a whole replay.
  void avoid_shortcuts(FrameRange wanted);

  [[nodiscard]] const Trace& trace() const { return trace_; }
  /// The one that was taken last.
  [[nodiscard]] const Route& route() const { return routes_.front(); }

 private:
  using Factory = std::function<std::unique_ptr<Replay>(std::uint64_t first_used_frame, const Notify& notify)>;

  std::unique_ptr<Replay> reach_with(FrameRange wanted, const Factory& make);
  /// Null if the route's guess is wrong.
  std::unique_ptr<Replay> try_route(const Route& route, const Factory& make);

  const Trace& trace_;
  Platform& platform_;
  Notify notify_;
  Progress progress_;
  std::optional<FrameRange> planned_;
  std::vector<Route> routes_;
};

}  // namespace glreel::replay
