// Occlusion queries, whose answers are fetched as late as possible.
#pragma once

#include <functional>

#include "replay/stage.h"

namespace glreel::analysis {

/// Its queries belong to the context that is current when it is made, which has to be current whenever it is used.
class SampleCounter {
 public:
  explicit SampleCounter(replay::Context& context) : context_(context) {}
  SampleCounter(const SampleCounter&) = delete;
  SampleCounter& operator=(const SampleCounter&) = delete;
  ~SampleCounter();

  /// GLES only tells whether any sample passed, which then counts as 1.
  [[nodiscard]] bool is_exact() const { return !context_.features.is_es; }
  /// Counts what `draw` lets pass, and returns the position of the count.
  std::size_t count(const std::function<void()>& draw);
  [[nodiscard]] std::size_t waiting() const { return used_; }
  /// All counts since the last time.
  std::vector<std::uint64_t> take();

 private:
  replay::Context& context_;
  std::vector<GLuint> queries_;
  std::size_t used_ = 0;
};

/// The tests that fragments go through, in their order. Culling and the scissor come first.
enum class Test : std::uint8_t { cull, scissor, alpha, stencil, depth, none };

bool is_in_force(const driver::Features& features, Test test);
/// Switches off that test and all later ones, except the scissor's, which the caller may have set.
void switch_off_from(const driver::Features& features, Test first, driver::StateChanges& changes);

}  // namespace glreel::analysis
