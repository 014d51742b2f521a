// Takes a walker through a frame with a WhatIf's changes to its draws and clears.
#pragma once

#include "inspector/analysis/frame_facts.h"
#include "inspector/analysis/what_if/edited_programs.h"
#include "inspector/analysis/what_if/postponed_draws.h"

namespace glreel::analysis {

/// For telling the user of changes that met nothing.
struct WhatIfOutcome {
  std::size_t most_draws = 0;
  std::uint64_t fullest_frame = 0;  // which has that many
  bool wants_projection = false;
  bool has_changed_projection = false;
  std::string shader_errors;  // as the driver words them
};

/// It is the walker's observer for as long as it lives.
class ChangedWalk : WalkObserver {
 public:
  ChangedWalk(Walker& walker, WhatIf what_if, WhatIfOutcome& outcome);
  ChangedWalk(const ChangedWalk&) = delete;
  ChangedWalk& operator=(const ChangedWalk&) = delete;
  ~ChangedWalk() override;

  /// It has to outlive the frame. Null for none.
  void set_watcher(DrawWatcher* watcher) { watcher_ = watcher ? watcher : &no_watcher_; }
  /// Up to the call that ends it.
  void play_frame();
  [[nodiscard]] bool leaves_out(Origin origin) const override;

 private:
  void run(Call call, Origin origin, const std::function<void()>& execute) override;
  void take_draw(const Draw& draw);
  void flush_all();
  void draw_in_steps(const Draw& draw, std::array<float, 2> offset, const std::map<std::uint64_t, int>& steps);
  void edit_uniforms(driver::StateChanges& changes);
  void change_projection(const Draw& draw, const DrawOverride& change, driver::StateChanges& changes);
  void prepare_depth();
  void clear_depth(std::optional<float> value);
  void clear(Call call, Origin origin, const std::function<void()>& execute);
  bool is_overlay(const Draw& draw);

  Walker& walker_;
  WhatIf what_if_;
  WhatIfOutcome& outcome_;
  DrawWatcher no_watcher_;
  DrawWatcher* watcher_ = &no_watcher_;
  EditedPrograms edited_programs_{walker_, what_if_.shader_sources, outcome_.shader_errors};
  PostponedDraws postponed_{walker_};
  std::map<std::size_t, PostponedDraws> moved_;  // by the draw that they follow
  std::set<TargetName> cleared_;                 // in this frame
};

}  // namespace glreel::analysis
