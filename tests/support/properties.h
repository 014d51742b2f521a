// What has to hold for every trace. Each function returns what went wrong, or nothing.
#pragma once

#include <fmt/format.h>

#include <random>

#include "inspector/analysis/pixel_history.h"
#include "inspector/analysis/stepper.h"
#include "inspector/analysis/what_if/trial.h"
#include "replay/seek/trim.h"
#include "replay/targets.h"

namespace glreel::test {

using Faults = std::vector<std::string>;

inline void ignore(const std::string& /*reason*/) {}

/// With depth and stencil. `drawn` is told how many earlier frames were drawn.
inline std::vector<replay::Picture> replay_pictures(const Trace& trace, replay::Platform& platform,
                                                    std::optional<FrameRange> frames = {},
                                                    std::uint64_t* drawn = nullptr) {
  std::vector<replay::Picture> pictures;
  const auto keep = [&pictures](replay::Picture picture) { pictures.push_back(std::move(picture)); };
  const replay::Played played =
      replay::play(trace, platform, {.frames = frames, .on_picture = keep, .reads_depth = true}, ignore);
  if (drawn) *drawn = played.earlier_frames_drawn;
  return pictures;
}

inline void compare(Faults& faults, const char* what, std::span<const replay::Picture> whole,
                    std::span<const replay::Picture> part) {
  if (whole.size() != part.size())
    return faults.push_back(fmt::format("{} has {} frames, not {}", what, part.size(), whole.size()));
  for (std::size_t index = 0; index < whole.size(); ++index) {
    const auto check = [&](const char* buffer, auto member) {
      if (whole[index].*member != part[index].*member)
        faults.push_back(fmt::format("{}: {} of frame {}", what, buffer, whole[index].frame));
    };
    check("colour", &replay::Picture::color);
    check("depth", &replay::Picture::depth);
    check("stencil", &replay::Picture::stencil);
  }
}

/// Seeking to the frames, and a trace trimmed to them, give the pictures of a whole replay.
inline Faults check_seek_and_trim(const Trace& trace, replay::Platform& platform,
                                  std::span<const replay::Picture> whole, FrameRange frames,
                                  const std::filesystem::path& scratch_file, std::uint64_t* drawn = nullptr) {
  Faults faults;
  const auto wanted = whole.subspan(frames.first, frames.last - frames.first + 1);
  compare(faults, "seek", wanted, replay_pictures(trace, platform, frames, drawn));
  replay::trim(trace, frames, scratch_file, platform, ignore);
  compare(faults, "trim", wanted, replay_pictures(Trace(scratch_file), platform));
  return faults;
}

struct PixelTally {
  int with_fragments = 0;
  int events = 0;
};

/// The last event that passes leaves the colour and depth that plain replay presents. Half of the pixels are chosen
/// among those that differ from their neighbour, since most of a frame may be empty.
inline Faults check_pixels(analysis::OpenFrame& frame, const replay::Picture& picture, int count, unsigned seed,
                           PixelTally& tally) {
  using namespace analysis;
  Faults faults;
  std::mt19937 random(seed);
  const driver::ColorImage& color = picture.color;
  for (int turn = 0; turn < count; ++turn) {
    std::size_t index = random() % color.pixels.size();
    for (int tries = 0;
         turn % 2 == 0 && tries < 1000 && color.pixels[index] == color.pixels[index / 2 * 2 + 1 - index % 2]; ++tries)
      index = random() % (color.pixels.size() - 1);
    const int x = static_cast<int>(index % color.width);
    const int y = static_cast<int>(index / color.width);
    const PixelHistory history = pixel_history(frame, x, y)[0];
    const auto fail = [&](std::string_view what) {
      faults.push_back(fmt::format("frame {}, pixel {} {}: {}", picture.frame, x, y, what));
    };
    const auto last = std::find_if(history.events.rbegin(), history.events.rend(),
                                   [](const PixelEvent& event) { return event.result == Result::passed; });
    tally.events += static_cast<int>(history.events.size());
    tally.with_fragments +=
        std::ranges::count(history.events, PixelEvent::Kind::fragment, &PixelEvent::kind) > 0 ? 1 : 0;
    if (std::ranges::count(history.events, Result::unprobed, &PixelEvent::result) > 0) fail("something is unprobed");
    if (history.value.color != color.at(x, y)) fail("another colour");
    if (last == history.events.rend()) continue;
    if (last->after.color != color.at(x, y)) fail("the last event leaves another colour");
    if (!picture.depth.empty() && last->after.depth != picture.depth.at(x, y))
      fail("the last event leaves another depth");
    const bool is_plain = last->kind == PixelEvent::Kind::fragment && history.target.target.samples == 0;
    if (is_plain && last->writes_depth && !picture.depth.empty() && last->depth != picture.depth.at(x, y))
      fail("the last fragment has another depth");
  }
  return faults;
}

/// What a replay that only ever goes forward shows at a draw.
struct DrawRecord {
  analysis::View after;
  std::vector<analysis::StateValue> state;
};

inline std::map<std::size_t, DrawRecord> record_draws(analysis::OpenFrame& frame, const std::set<std::size_t>& draws) {
  return frame.walk([&draws](analysis::Walker& walker) {
    std::map<std::size_t, DrawRecord> records;
    for (const std::size_t draw : draws) {
      walker.walk_to(draw);
      records[draw].state = analysis::read_state_values(walker.player().stage());
      walker.advance();
      records[draw].after = analysis::read_view(walker.features(), replay::current_target(walker.player().stage()));
    }
    return records;
  });
}

/// Steps in any order, with what-ifs between them, show the pictures and the state of a replay that only goes forward.
/// The stepper is left in that frame, so that the next call shows whether it can go on.
inline Faults check_steps(analysis::Stepper& stepper, replay::Platform& platform, const replay::Picture& presented,
                          int count) {
  using namespace analysis;
  Faults faults;
  const auto expect = [&](bool holds, std::string_view what, std::size_t draw) {
    if (!holds) faults.push_back(fmt::format("frame {}, draw {}: another {}", presented.frame, draw, what));
  };
  stepper.open(presented.frame);
  std::mt19937 random(presented.frame);
  std::vector<std::size_t> order(stepper.outline().draws() > 0 ? count : 0);
  for (std::size_t& draw : order) draw = random() % stepper.outline().draws();
  OpenFrame fresh(stepper.trace(), platform, ignore, presented.frame);
  const auto records = record_draws(fresh, {order.begin(), order.end()});
  for (const std::size_t draw : order) {
    const DrawRecord& record = records.at(draw);
    const Step last = stepper.outline().end_of(draw);
    stepper.view({Step{draw, random() % (last.primitive + 1)}});
    const View view = stepper.view({last});
    expect(view.color == record.after.color, "colour", draw);
    expect(view.depth == record.after.depth && view.stencil == record.after.stencil, "depth or stencil", draw);
    for (const Setting& setting : stepper.state(draw).settings) {
      const auto value =
          setting.default_value ? std::ranges::find(record.state, setting.name, &StateValue::name) : record.state.end();
      expect(value == record.state.end() || value->json() == setting.value, setting.name, draw);
    }
    if (random() % 3 == 0) stepper.prepare();
    if (random() % 3 == 0) stepper.wait_at_draw_before();
    if (random() % 3 != 0) continue;
    WhatIf what_if;
    what_if.set(random() % 2 == 0 ? "draw=off" : "invert=on");
    WhatIfOutcome outcome;
    try_changes(stepper, what_if, stepper.facts().presented, outcome);
  }
  const View view = stepper.view({});
  expect(view.color == presented.color && view.depth == presented.depth, "presented picture",
         stepper.outline().draws());
  return faults;
}

}  // namespace glreel::test
