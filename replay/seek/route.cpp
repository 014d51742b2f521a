#include "replay/seek/route.h"

#include "replay/seek/skimmer.h"

namespace glreel::replay {
namespace {

/// How many frames a guess draws before the goal.
constexpr std::array<std::uint64_t, 3> guess_lengths = {1, 4, 32};
/// A trace with more objects, images and kinds of frame than this is replayed whole, which needs no memory for them.
constexpr std::size_t most_entries = 1 << 21;

struct FrameSummary {
  FrameFlow flow;
  std::vector<Object> objects;

  auto operator<=>(const FrameSummary&) const = default;
};

std::vector<std::uint64_t> likely_starts(std::uint64_t goal) {
  std::vector<std::uint64_t> starts = {goal};
  for (const std::uint64_t length : guess_lengths) starts.push_back(goal - std::min(goal, length));
  return starts;
}

bool is_written_by_shaders(GLenum target) {
  return target == GL_SHADER_STORAGE_BUFFER || target == GL_ATOMIC_COUNTER_BUFFER || target == GL_QUERY_BUFFER;
}

void add_unsampled(const FrameFlow& flow, const Images& sampled, Images& repainted) {
  for (const auto& image : flow.painted) {
    if (!sampled.contains(image.first)) repainted.insert(image.first);
  }
}

class Survey : SkimVisitor {
 public:
  Survey(const Trace& trace, std::uint64_t goal)
      : goal_(goal),
        stream_(trace, 0, ~std::uint64_t{0}),
        images_(skimmer_.bindings(), uses(trace.index(), Command::useFrontBuffer)),
        objects_(skimmer_.bindings(), likely_starts(goal)) {}

  /// False at the end of the trace, and once there is doubt.
  bool add_frame() {
    objects_.start_frame();
    const auto presenting = skimmer_.skim_frame(false);
    if (!presenting) return false;
    const auto [summary, is_new] = kinds_.insert({images_.end_frame(*presenting), objects_.end_frame()});
    frames_.push_back(&*summary);
    if (is_new) entries_ += 16 + summary->objects.size() / 4 + summary->flow.painted.size() * summary->flow.seen.size();
    const auto is_in_block = [](const auto& context) { return context.second.is_in_block; };
    has_doubt_ |= skimmer_.is_any_list_open() || std::ranges::any_of(skimmer_.bindings().contexts(), is_in_block) ||
                  entries_ + 4 * (objects_.object_count() + images_.image_count()) > most_entries;
    return !has_doubt_;
  }

  [[nodiscard]] std::uint64_t frames() const { return frames_.size(); }
  [[nodiscard]] bool has_doubt() const { return has_doubt_; }

  /// With a length of 0, one without a guess. Nothing if there is no guess to make or none can be checked.
  [[nodiscard]] std::optional<Route> route(std::uint64_t guess_length) const {
    Route route{goal_, std::vector<bool>(goal_), {}, {}};
    std::map<Object, std::uint64_t> first_uses;
    Images needed = {outside};
    Images sampled;
    Images repainted;
    Images at_goal;
    for (std::uint64_t frame = frames(); frame-- > 0;) {
      const auto& [flow, objects] = *frames_[frame];
      if (frame >= goal_ || flow.paints_any(needed)) {
        needed = flow.needed_before(needed);
        for (const Object object : objects) first_uses[object] = frame;
        sampled.insert(flow.sampled.begin(), flow.sampled.end());
        if (frame >= goal_) needed.insert(flow.seen.begin(), flow.seen.end());
        if (frame < goal_) route.drawn[frame] = true;
        if (frame < goal_) add_unsampled(flow, sampled, repainted);
      }
      if (frame == goal_) at_goal = needed;
      if (guess_length == 0 || frame + guess_length != goal_) continue;
      // A shader may turn any two fills into the same wrong picture, so nothing that is sampled is filled.
      Images filled;
      std::ranges::copy_if(needed, std::inserter(filled, filled.end()), [&](ImageId image) {
        return repainted.contains(image) && !sampled.contains(image) && images_.is_plain(image);
      });
      std::erase_if(needed, [&](ImageId image) { return filled.contains(image); });
      route.guess = guess(frame, filled, at_goal);
    }
    if (guess_length > 0 && !route.guess) return std::nullopt;
    route.objects = objects_.needed_for(std::move(first_uses));
    return route;
  }

 private:
  void on_compiled(Call call, std::uint64_t number, Object list) override {
    if (family_of(call.command()) > Family::material) objects_.take_compiled(call, number, list);
  }
  void on_list_run(Object list) override { objects_.mention(list); }
  void on_effective(Call call, Origin origin) override {
    const Family family = family_of(call.command());
    const bool binds_buffer = family == Family::bind_buffer || family == Family::bind_indexed_buffers;
    has_doubt_ |= family == Family::untraceable || (binds_buffer && is_written_by_shaders(first_word(call))) ||
                  (family == Family::read_texture && skimmer_.bindings().context().client.pack_buffer != 0);
    images_.take(call);
    objects_.take(call, origin.call);
  }

  [[nodiscard]] std::optional<Guess> guess(std::uint64_t frame, const Images& filled, const Images& at_goal) const {
    Guess guess{frame, {}, {}};
    for (const ImageId image : filled) guess.filled.push_back(images_.name_of(image));
    for (const ImageId image : at_goal) {
      Images sources = {image};
      for (std::uint64_t later = goal_; later-- > frame;) sources = frames_[later]->flow.needed_before(sources);
      if (std::ranges::none_of(sources, [&](ImageId source) { return filled.contains(source); })) continue;
      if (!images_.is_plain(image)) return std::nullopt;
      guess.checked.push_back(images_.name_of(image));
    }
    return filled.empty() ? std::nullopt : std::optional(guess);
  }

  std::uint64_t goal_;
  CallStream stream_;
  Skimmer skimmer_{stream_, *this};
  ImageFlow images_;
  ObjectUses objects_;
  std::set<FrameSummary> kinds_;  // most frames are like another
  std::vector<const FrameSummary*> frames_;
  std::size_t entries_ = 0;
  bool has_doubt_ = false;
};

}  // namespace

bool Route::needs(Object object, std::uint64_t call) const {
  if (!objects || object.name == 0) return true;
  const auto found = objects->find(object);
  return found != objects->end() && call >= found->second;
}

std::vector<Route> plan_routes(const Trace& trace, FrameRange wanted, const Progress& progress) {
  if (wanted.first == 0) return {Route::whole(0)};
  Survey survey(trace, wanted.first);
  try {
    while (survey.frames() <= wanted.last && survey.add_frame()) {
      if (progress) progress(survey.frames() - 1);
    }
  } catch (const Damage&) {
    // Replay meets it again, after it has shown the frames before.
    return {Route::whole(wanted.first)};
  }
  if (survey.has_doubt() || survey.frames() <= wanted.last) return {Route::whole(wanted.first)};
  Route sure = *survey.route(0);
  std::vector<Route> routes;
  for (const std::uint64_t length : guess_lengths) {
    // A guess runs twice, and has to save more than it wastes if it fails.
    const auto is_worthwhile = [&sure](std::uint64_t frames) { return 4 * frames < sure.drawn_count(); };
    auto route = is_worthwhile(length) ? survey.route(length) : std::nullopt;
    if (route && is_worthwhile(route->drawn_count())) routes.push_back(std::move(*route));
  }
  routes.push_back(std::move(sure));
  return routes;
}

}  // namespace glreel::replay
