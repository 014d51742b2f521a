// A replay with a WhatIf applied to it.
#pragma once

#include "inspector/analysis/what_if/changed_walk.h"

namespace glreel::analysis {

struct Experiment {
  WhatIf what_if;
  FrameRange changed;
  WhatIfOutcome* outcome = nullptr;  // is filled in
};

/// Calls are left out, and depth bits changed, from the start of the trace. The rest applies to the chosen frames.
class WhatIfReplay : public Walker {
 public:
  WhatIfReplay(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t first_used_frame,
               const Experiment& experiment);

  ChangedWalk& walk() { return walk_; }

  std::optional<Call> play_frame() override;
  void issue(Call call, Origin origin) override;

 private:
  ChangedWalk walk_;
  std::optional<int> depth_bits_;
  FrameRange changed_;
  bool needs_stencil_;
  bool is_skipping_block_ = false;
};

/// One that stands at the start of `reached`. It takes no shortcut that the changes may make wrong.
std::unique_ptr<WhatIfReplay> reach_with_changes(replay::Seeker& seeker, FrameRange reached,
                                                 const Experiment& experiment);

}  // namespace glreel::analysis
