#include "inspector/analysis/pixel_history.h"

#include <fmt/format.h>

#include "driver/queries.h"
#include "inspector/analysis/pixel_backup.h"
#include "replay/targets.h"

namespace glreel::analysis {
namespace {

glm::dvec2 centre_of(const PixelHistory& history) {
  return {history.x + 0.5, history.target.target.height - history.y - 0.5};
}

/// Those of colour, the latest first.
std::vector<const Painting*> list_blits(const FrameFacts& facts) {
  std::vector<const Painting*> blits;
  for (const OtherPainting& other : facts.others) {
    if (other.blit && (other.buffers & GL_COLOR_BUFFER_BIT) != 0) blits.push_back(&other);
  }
  for (const DrawFacts& draw : facts.draws) {
    if (draw.blit) blits.push_back(&draw);
  }
  std::ranges::sort(blits, std::greater(), &Painting::entry);
  return blits;
}

/// Follows blits backwards.
void add_sources(const FrameFacts& facts, std::vector<PixelHistory>& histories) {
  for (const Painting* painting : list_blits(facts)) {
    const glm::dvec2 centre = centre_of(histories.back());
    if (facts.passes[painting->pass].name != histories.back().target.name || !painting->reach.reaches(centre)) continue;
    const auto pass = std::ranges::find(facts.passes, painting->blit->source, &Pass::name);
    if (pass == facts.passes.end() ||
        std::ranges::any_of(histories, [&](const PixelHistory& known) { return known.target.name == pass->name; }))
      return;
    const glm::ivec2 pixel = pixel_before(*painting->blit, histories.back(), pass->target);
    const PixelHistory history{*pass, pixel.x, pixel.y};
    if (history.x < 0 || history.y < 0 || history.x >= pass->target.width || history.y >= pass->target.height) return;
    histories.push_back(history);
  }
}

class Historian : WalkObserver {
 public:
  Historian(Walker& walker, const FrameFacts& facts, std::vector<PixelHistory>& histories)
      : walker_(walker), facts_(facts), histories_(histories) {
    walker.set_observer(this);
  }
  Historian(const Historian&) = delete;
  Historian& operator=(const Historian&) = delete;
  ~Historian() override { walker_.set_observer(nullptr); }

  void walk() {
    std::map<std::uint64_t, const Painting*> stops;  // by entry
    for (const Painting& draw : facts_.draws) {
      if (history_for(draw)) stops[draw.entry] = &draw;
    }
    for (const Painting& other : facts_.others) {
      if (history_for(other)) stops[other.entry] = &other;
    }
    for (const auto& [entry, painting] : stops) {
      run_to(entry, painting->draws_before_entry);
      other_ = std::ranges::lower_bound(facts_.others, entry, {}, &Painting::entry) - facts_.others.begin();
      while (const Draw* draw = walker_.peek_until(entry)) take_draw(*draw);
    }
  }

 private:
  PixelHistory* history_for(const Painting& painting) {
    const auto found = std::ranges::find_if(histories_, [&](const PixelHistory& history) {
      return history.target.name == facts_.passes[painting.pass].name && painting.reach.reaches(centre_of(history));
    });
    return found == histories_.end() ? nullptr : &*found;
  }

  /// Whether nothing can carry what is painted there to the pixel.
  [[nodiscard]] bool is_dead_end(const Painting& painting) const {
    const TargetName& name = facts_.passes[painting.pass].name;
    const auto is_blit_source = [&](const OtherPainting& other) { return other.blit && other.blit->source == name; };
    return name.framebuffer == 0 && !facts_.copied.contains(name) && !walker_.runs_queries() &&
           std::ranges::none_of(facts_.others, is_blit_source);
  }

  void run_to(std::uint64_t entry, std::size_t draws) {
    const auto passed =
        std::span(facts_.draws)
            .subspan(std::min(walker_.draws_done(), draws), draws - std::min(walker_.draws_done(), draws));
    std::optional<std::size_t> checked_pass;
    const bool needs_no_fragments = std::ranges::all_of(passed, [&](const DrawFacts& draw) {
      return !draw.why_unprobed && (std::exchange(checked_pass, draw.pass) == draw.pass || is_dead_end(draw));
    });
    const bool paints_otherwise = std::ranges::any_of(facts_.others, [&](const OtherPainting& other) {
      return other.entry >= walker_.stream().call_number() && other.entry < entry && !is_dead_end(other);
    });
    // An empty scissor box would be undone by the program's next one. This is hardly ever used, and then for feedback.
    const bool discards = !passed.empty() && needs_no_fragments && !paints_otherwise && !facts_.changes_context &&
                          walker_.features().has(Feature::transform_feedback) &&
                          !uses(walker_.trace().index(), Command::glBeginTransformFeedback);
    driver::StateChanges changes;
    if (discards) changes.set_enabled(GL_RASTERIZER_DISCARD, true);
    walker_.run_to(entry, draws);
  }

  driver::Target pixel_of(const PixelHistory& history) {
    const glm::ivec2 corner = centre_of(history);
    return replay::current_target(walker_.player().stage()).part(corner.x, corner.y, 1, 1);
  }

  void take_draw(const Draw& draw) {
    const std::size_t number = walker_.draws_done();
    if (number >= facts_.draws.size()) throw Damage("a frame differs from one replay to the next");
    const DrawFacts& facts = facts_.draws[number];
    PixelHistory* history = history_for(facts);
    if (!history)
      return !facts.why_unprobed && is_dead_end(facts) ? walker_.advance_without_drawing() : walker_.advance();
    const driver::Target pixel = pixel_of(*history);
    PixelEvent event{
        {},
        PixelEvent::Kind::fragment,
        facts.origin,
        facts.function,
        number,
        0,
        driver::is_enabled(GL_DEPTH_TEST) && pixel.depth_bits > 0 ? driver::get_enum(GL_DEPTH_FUNC) : GL_NONE,
        facts.writes_depth && pixel.depth_bits > 0,
        driver::is_enabled(GL_BLEND),
        facts.depth_scale,
        facts.why_unprobed ? facts.why_unprobed : obstacle_to_backup(walker_.player().stage(), pixel)};
    std::vector<Fragment> fragments;
    if (event.why_unprobed) {
      const PixelValue before = read_pixel(walker_.features(), pixel);
      walker_.advance();
      fragments = {{.result = Result::unprobed, .before = before, .after = read_pixel(walker_.features(), pixel)}};
      // What is drawn for selection makes no fragments.
      if (walker_.features().is_compatibility() && driver::get_enum(GL_RENDER_MODE) != GL_RENDER) return;
    } else {
      fragments = probe_pixel(walker_, draw, read_positions(walker_, draw), pixel);
    }
    for (const Fragment& fragment : fragments) {
      static_cast<Fragment&>(history->events.emplace_back(event)) = fragment;
      if (fragment.result == Result::unprobed && !event.why_unprobed)
        history->events.back().why_unprobed = "its primitives do not draw alone as they do together";
    }
  }

  void run(Call call, Origin origin, const std::function<void()>& execute) override {
    const Family family = family_of(call.command());
    if (!paints(family) || other_ >= facts_.others.size()) return execute();
    const OtherPainting& facts = facts_.others[other_++];
    PixelHistory* history = history_for(facts);
    if (!history) return execute();
    const driver::Target pixel = pixel_of(*history);
    const bool is_clear = facts.is_clear();
    PixelEvent event{{.result = is_scissored(pixel) ? Result::scissor : Result::passed,
                      .before = read_pixel(walker_.features(), pixel)},
                     is_clear ? PixelEvent::Kind::clear : PixelEvent::Kind::copy,
                     origin,
                     call.command(),
                     0,
                     facts.buffers};
    execute();
    event.after = read_pixel(walker_.features(), pixel);
    if (is_clear || family == Family::blit || event.after != event.before) history->events.push_back(std::move(event));
  }

  Walker& walker_;
  const FrameFacts& facts_;
  std::vector<PixelHistory>& histories_;
  std::size_t other_ = 0;  // the next
};

/// Display lists may round differently when they are run call by call, so the frame as presented has the last word.
void settle(PixelHistory& history, const replay::Picture& presented) {
  const PixelValue probed = history.events.empty() ? PixelValue{} : history.events.back().after;
  const auto at = [&]<typename Pixel>(const driver::Image<Pixel>& image) {
    return image.contains(history.x, history.y) ? std::optional(image.at(history.x, history.y)) : std::nullopt;
  };
  history.value = {at(presented.color), at(presented.depth), at(presented.stencil)};
  if (!differ_by_rounding(probed, history.value)) return;
  for (auto event = history.events.rbegin(); event != history.events.rend(); ++event) {
    if (event->after.color == probed.color) event->after.color = history.value.color;
    if (event->after.depth == probed.depth && event->depth == probed.depth && event->result == Result::passed)
      event->depth = history.value.depth;
    if (event->after.depth == probed.depth) event->after.depth = history.value.depth;
    if (event->before.depth != probed.depth && event->before.color != probed.color) return;
  }
}

std::optional<DepthScale> scale_of_value(const PixelHistory& history) {
  const auto writer = std::find_if(history.events.rbegin(), history.events.rend(), [](const PixelEvent& event) {
    return event.result == Result::passed && (event.writes_depth || (event.buffers & GL_DEPTH_BUFFER_BIT) != 0);
  });
  return writer == history.events.rend() ? std::nullopt : writer->depth_scale;
}

/// A draw may have sampled its texture anywhere, so it counts as a copy only if the colour came through.
bool is_copied(const FrameFacts& facts, const PixelHistory& from, const PixelHistory& to) {
  return std::ranges::any_of(to.events, [&](const PixelEvent& event) {
    if (event.kind != PixelEvent::Kind::fragment) return family_of(event.function) == Family::blit;
    const auto opaque = [](const std::optional<driver::Rgba>& color) {
      return PixelValue{color ? driver::Rgba{(*color)[0], (*color)[1], (*color)[2], 255} : driver::Rgba{}};
    };
    const auto& blit = facts.draws[event.draw].blit;
    return blit && blit->source == from.target.name &&
           differ_by_rounding(opaque(event.color), opaque(from.value.color));
  });
}

}  // namespace

glm::ivec2 pixel_before(const Blit& blit, const PixelHistory& after, const driver::Target& source) {
  const auto mapped = [&blit, centre = centre_of(after)](int axis) {
    const double along =
        (centre[axis] - blit.to.at(axis)) / (static_cast<double>(blit.to.at(axis + 2)) - blit.to.at(axis));
    return static_cast<int>(std::floor(std::lerp(blit.from.at(axis), blit.from.at(axis + 2), along)));
  };
  return {mapped(0), source.height - 1 - mapped(1)};
}

std::vector<PixelHistory> pixel_history(OpenFrame& frame, int x, int y, std::optional<std::size_t> draw) {
  const FrameFacts& facts = frame.facts();
  if (draw) check_draw(facts.frame, *draw, facts.draws.size());
  return pixel_history(frame, draw ? facts.passes[facts.draws[*draw].pass] : facts.presented, x, y);
}

std::vector<PixelHistory> pixel_history(OpenFrame& frame, const Pass& pass, int x, int y) {
  const FrameFacts& facts = frame.facts();
  if (pass.target.width == 0)
    throw Error("this driver does not tell the size of that framebuffer object; try one with GLES 3.1");
  if (x < 0 || y < 0 || x >= pass.target.width || y >= pass.target.height) {
    throw Error(fmt::format("there is no pixel {},{}; choose one from 0,0 to {},{}", x, y, pass.target.width - 1,
                            pass.target.height - 1));
  }
  std::vector<PixelHistory> histories = {{pass, x, y}};
  add_sources(facts, histories);
  // On the heap, since GCC 14 takes a local observer for one that dangles.
  frame.walk([&](Walker& walker) { std::make_unique<Historian>(walker, facts, histories)->walk(); });
  for (PixelHistory& history : histories) {
    if (!history.events.empty()) history.value = history.events.back().after;
    if (history.target.name == facts.presented.name) settle(history, frame.presented());
    history.depth_scale = scale_of_value(history);
  }
  for (std::size_t index = 1; index < histories.size(); ++index) {
    if (!is_copied(facts, histories[index], histories[index - 1])) histories.resize(index);
  }
  return histories;
}

}  // namespace glreel::analysis
