// A replay with a WhatIf applied to it.
#pragma once

#include "inspector/analysis/frame_facts.h"
#include "inspector/analysis/what_if/postponed_draws.h"

namespace glreel::analysis {

/// For telling the user of changes that met nothing.
struct WhatIfOutcome {
  std::size_t most_draws = 0;
  std::uint64_t fullest_frame = 0;  // which has that many
  bool wants_projection = false;
  bool has_changed_projection = false;
};

struct Experiment {
  WhatIf what_if;
  FrameRange changed;
  WhatIfOutcome* outcome = nullptr;  // is filled in
};

/// Calls are left out, and depth bits changed, from the start of the trace. The rest applies to the chosen frames.
class WhatIfReplay : public Walker, WalkObserver {
 public:
  WhatIfReplay(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t first_used_frame,
               const Experiment& experiment);

  /// It has to outlive the frame. Null for none.
  void set_watcher(DrawWatcher* watcher) { watcher_ = watcher ? watcher : &no_watcher_; }

  std::optional<Call> play_frame() override;
  void issue(Call call, Origin origin) override;

 private:
  void run(Call call, Origin origin, const std::function<void()>& execute) override;
  [[nodiscard]] bool leaves_out(Origin origin) const override;
  void take_draw(const Draw& draw);
  void draw_in_steps(const Draw& draw, std::array<float, 2> offset, const std::map<std::uint64_t, int>& steps);
  void change_projection(const Draw& draw, const DrawOverride& change, driver::StateChanges& changes);
  void prepare_depth();
  void clear_depth(std::optional<float> value);
  void clear(Call call, Origin origin, const std::function<void()>& execute);
  bool is_overlay(const Draw& draw);

  WhatIf what_if_;
  FrameRange changed_;
  WhatIfOutcome& outcome_;
  bool needs_stencil_;
  DrawWatcher no_watcher_;
  DrawWatcher* watcher_ = &no_watcher_;
  PostponedDraws postponed_{*this};
  std::set<TargetName> cleared_;  // in this frame
  bool is_skipping_block_ = false;
};

/// One that stands at the start of `reached`. It takes no shortcut that the changes may make wrong.
std::unique_ptr<WhatIfReplay> reach_with_changes(replay::Seeker& seeker, FrameRange reached,
                                                 const Experiment& experiment);

}  // namespace glreel::analysis
