// Takes a walker back to the start of its frame, and forward past draws without making them, so that a frame can be
// stepped through in any order at little cost. docs/architecture.md says when the result is that of a fresh replay.
#pragma once

#include "inspector/analysis/frame_facts.h"
#include "inspector/analysis/state_values.h"
#include "inspector/analysis/uniforms.h"

namespace glreel::analysis {

/// It has to watch the frame's first walk. All is to be done in the walker's turn, except for destroying it.
class Rewind : public DrawWatcher {
 public:
  /// The walker logs state, and is at the start of the frame.
  explicit Rewind(Walker& walker);

  void run(Call call, Origin origin, const std::function<void()>& execute) override;
  void watch(const Draw& draw) override;
  /// Once that walk has got to the frame's end.
  void end_first_walk();

  /// False if the first walk has shown that the frame cannot be repeated. The walker is then none the worse.
  [[nodiscard]] bool is_worth_trying() const { return is_possible_; }
  /// Walks the frame a second time, and compares. If this fails, the walker is of no more use.
  bool prove(const FrameFacts& first);

  /// From anywhere in the frame, whatever has been painted.
  void to_start();
  /// Goes as far towards that draw as it can without drawing.
  void skip_towards(std::size_t draw);
  void skip_to_end();
  /// Puts right those values, read at a draw, that are left from the frame's end and not from the frame before.
  void correct(std::vector<StateValue>& values) const;
  /// Frees all that it holds, so that the walker can go on to other frames.
  void give_up();

 private:
  enum class Lap : std::uint8_t { first, second, later };
  /// The draws that are done, and the origin of the call that is next.
  using Place = std::tuple<std::size_t, std::uint64_t, std::uint64_t>;

  struct Copy {
    replay::Binding binding;
    Pass pass;
    std::unique_ptr<driver::TargetCopy> pixels;
  };
  struct ContextStart {
    replay::Binding binding;
    std::vector<StateValue> values;
    std::vector<std::pair<std::size_t, StateValue>> leftovers;  // by position among those
  };
  struct ProgramStart {
    replay::Binding binding;
    Program program;
    UniformValues values;
  };

  [[nodiscard]] Place place_of(Origin origin) const { return {walker_.draws_done(), origin.call, origin.compiled}; }
  [[nodiscard]] Place end_place() const { return place_of({~std::uint64_t{0}, 0}); }
  [[nodiscard]] bool needs_finished_target(Call call) const;
  void note_call(Call call);
  void note_uniform(Call call);
  void note_inputs(const Draw& draw);
  void note_context();
  void note_painting(bool is_clear);
  void close_stretch(Place place);
  std::optional<Copy> copy_target();
  void check_copy(Place place);
  void put_back(Place place);
  void skip_until(std::size_t draw);
  bool find_leftovers();
  void plan_copies(const FrameFacts& facts);
  void bound_to(const replay::Binding& binding, const std::function<void()>& work);

  Walker& walker_;
  replay::Stage& stage_;
  std::uint64_t first_call_;
  Lap lap_ = Lap::first;
  bool is_possible_ = true;

  std::vector<ContextStart> contexts_;
  std::map<std::pair<const void*, GLuint>, ProgramStart> programs_;
  std::vector<Copy> starts_;
  std::map<Place, Copy> copies_;
  std::vector<bool> is_skippable_;  // for each draw
  std::set<std::size_t> planned_;   // draws before which the second walk copies the target
  std::size_t copied_bytes_ = 0;

  // Of the first walk.
  PassTracker passes_;
  Pass pass_;
  std::set<TargetName> painted_;
  bool is_stretch_open_ = false;  // there have been draws since the last copy
  std::int64_t new_objects_ = 0;
  std::map<replay::Object, bool> is_used_first_;  // as opposed to changed first, for textures and buffers
};

}  // namespace glreel::analysis
