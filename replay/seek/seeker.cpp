#include "replay/seek/seeker.h"

#include <future>

#include "driver/gl_api.h"
#include "replay/seek/fills.h"
#include "replay/seek/prelude.h"

namespace glreel::replay {
namespace {

/// A call failed that the route was planned by.
struct Misplanned {};

using Digests = std::vector<driver::Digest>;

class Follower : public PreludeSink {
 public:
  Follower(const Route& route, Replay& replay, Fill fill, const Progress& progress)
      : route_(route), replay_(replay), fill_(fill), progress_(progress), follows_effects_(replay.follows_effects()) {}

  void follow(const Trace& trace) try {
    if (route_.objects || follows_effects_) return run_prelude(trace, route_, replay_.stream(), *this);
    for (CallStream& stream = replay_.stream(); stream.frame() < route_.goal;) {
      const auto call = stream.next();
      if (!call) throw Damage("the trace ends inside the frame");
      replay_.issue(*call, {stream.call_number() - 1, stream.call_number() - 1});
      if (progress_ && ends_frame(call->command())) progress_(stream.frame());
    }
  } catch (const Damage& damage) {
    throw trace.damage_in(replay_.stream().frame(), damage.what());
  }

  /// Of the images that the guess checks; nothing if one could not be filled or read.
  [[nodiscard]] const std::optional<Digests>& digests() const { return digests_; }

 private:
  void start_frame(std::uint64_t frame, const Bindings& bindings) override {
    if (progress_) progress_(frame);
    bindings_ = &bindings;
    replay_.pass_frame(frame < route_.goal && route_.drawn[frame]);
    if (!route_.guess) return;
    Stage& stage = replay_.player().stage();
    for (const ImageName& image : frame == route_.guess->frame ? route_.guess->filled : std::vector<ImageName>()) {
      if (!fill_image(stage, bindings, image, fill_)) digests_.reset();
    }
    for (const ImageName& image : frame == route_.goal ? route_.guess->checked : std::vector<ImageName>()) {
      const auto digest = digest_image(stage, bindings, image);
      if (!digest) digests_.reset();
      if (digests_) digests_->push_back(*digest);
    }
  }

  void issue(Call call, Origin origin) override {
    const Family family = family_of(call.command());
    // Earlier errors must not be taken for this call's.
    if (is_watched(family) && family > Family::begin && !is_event(call.command()) &&
        !bindings_->context().is_in_block && replay_.player().stage().binding().context) {
      gl::GetError();
    }
    replay_.issue(call, origin);
  }

  void take_effect(Call call, Origin origin, bool can_ask) override {
    const Family family = family_of(call.command());
    const bool has_failed = can_ask && is_watched(family) && family > Family::begin &&
                            !bindings_->context().is_in_block && gl::GetError() != GL_NO_ERROR;
    if (has_failed && is_relied_on(family)) throw Misplanned{};
    if (!has_failed && follows_effects_) replay_.take_effect(call, origin);
  }

  [[nodiscard]] bool is_relied_on(Family family) const {
    const bool is_harmless = family == Family::pop_attributes || family == Family::pop_client_attributes;
    return route_.objects && !is_harmless &&
           (selects(family) || family == Family::clear || family == Family::clear_buffer ||
            family == Family::buffer_data);
  }
  [[nodiscard]] bool is_watched(Family family) const { return follows_effects_ || is_relied_on(family); }

  const Route& route_;
  Replay& replay_;
  Fill fill_;
  const Progress& progress_;
  bool follows_effects_;
  const Bindings* bindings_ = nullptr;
  std::optional<Digests> digests_ = Digests();
};

}  // namespace

std::unique_ptr<Replay> Seeker::try_route(const Route& route, const Factory& make) {
  const std::uint64_t first_used = route.objects ? route.goal : 0;
  std::future<std::optional<Digests>> from_lowest;
  if (route.guess) {
    from_lowest = std::async(platform_.allows_threads() ? std::launch::async : std::launch::deferred, [&] {
      const Progress unheard;
      const auto trial = make(first_used, [](const std::string& /*reason*/) {});
      Follower follower(route, *trial, Fill::lowest, unheard);
      follower.follow(trace_);
      return follower.digests();
    });
    if (!platform_.allows_threads()) from_lowest.wait();
  }
  auto replay = make(first_used, notify_);
  Follower follower(route, *replay, Fill::highest, progress_);
  follower.follow(trace_);
  const bool holds = !route.guess || (follower.digests() && follower.digests() == from_lowest.get());
  return holds ? std::move(replay) : nullptr;
}

void Seeker::avoid_shortcuts(FrameRange wanted) {
  planned_ = wanted;
  routes_ = {Route::whole(wanted.first)};
}

std::unique_ptr<Replay> Seeker::reach_with(FrameRange wanted, const Factory& make) {
  if (!planned_ || planned_->first != wanted.first || planned_->last < wanted.last) {
    routes_ = plan_routes(trace_, wanted, progress_);
    planned_ = wanted;
  }
  while (true) {
    try {
      if (auto replay = try_route(routes_.front(), make)) {
        routes_.resize(1);
        routes_.front().guess.reset();
        return replay;
      }
      routes_.erase(routes_.begin());
    } catch (const Misplanned&) {
      avoid_shortcuts(*planned_);
    }
  }
}

}  // namespace glreel::replay
