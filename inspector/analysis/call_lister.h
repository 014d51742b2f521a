// Fills in a frame's calls as it watches a walk.
#pragma once

#include "inspector/analysis/frame_calls.h"
#include "inspector/analysis/walker.h"

namespace glreel::analysis {

class CallLister : public DrawWatcher {
 public:
  /// `next` sees the calls and draws too.
  CallLister(FrameCalls& calls, DrawWatcher& next) : calls_(calls), next_(next) {}

  void meet(Call call, Origin origin) override;
  void run(Call call, Origin origin, const std::function<void()>& execute) override {
    next_.run(call, origin, execute);
  }
  void watch(const Draw& draw) override;

 private:
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(calls_.numbers.size()); }

  FrameCalls& calls_;
  DrawWatcher& next_;
  std::optional<std::uint32_t> block_start_;
  std::vector<std::uint32_t> vertex_ends_;  // in the block
};

}  // namespace glreel::analysis
