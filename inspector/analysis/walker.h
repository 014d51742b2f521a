// A replay that can stop before any draw, inside display lists too. It only goes forward.
#pragma once

#include <atomic>

#include "inspector/analysis/display_lists.h"
#include "inspector/analysis/matrices.h"
#include "inspector/analysis/programs.h"
#include "replay/seek/seeker.h"
#include "replay/seek/state_log.h"

namespace glreel::analysis {

/// Watches, and may change, what happens between the draws.
class WalkObserver {
 public:
  virtual ~WalkObserver() = default;

  /// For each call that GL is to execute, in the order of the frame: those of draws too, and those that run lists.
  virtual void meet(Call /*call*/, Origin /*origin*/) {}
  /// For each call that GL executes, but for draws and the end of the frame.
  virtual void run(Call /*call*/, Origin /*origin*/, const std::function<void()>& execute) { execute(); }
  /// Only if the walker logs state.
  virtual void on_error(Call /*call*/, Origin /*origin*/, GLenum /*error*/) {}
  /// For those in a glBegin block.
  [[nodiscard]] virtual bool leaves_out(Origin /*origin*/) const { return false; }
  virtual void enter_list(GLuint /*name*/, Origin /*origin*/) {}
  virtual void leave_list() {}
};

/// Is shown the draws too.
class DrawWatcher : public WalkObserver {
 public:
  /// Just before it is made, under the state that it gets.
  virtual void watch(const Draw& /*draw*/) {}
  /// Just before one that a what-if adds.
  virtual void watch_depth_clear() {}
};

enum class Logging : bool { none, state };
/// Draws that only make pixels can be passed where no pixel is wanted.
enum class Drawing : bool { done, passed };

class Walker : public replay::Replay {
 public:
  Walker(const Trace& trace, replay::Platform& platform, replay::Notify notify, std::uint64_t first_used_frame,
         Logging logging = Logging::none);

  [[nodiscard]] const driver::Features& features() { return player().features(); }
  Programs& programs() { return programs_; }
  [[nodiscard]] const MatrixStacks& stacks() const { return stacks_; }
  /// Whether the program's own queries are executed.
  [[nodiscard]] bool runs_queries() const { return needs_queries_; }
  /// Whether any draw of the trace may write to more than its target.
  [[nodiscard]] bool has_side_effects() const { return has_side_effects_; }
  [[nodiscard]] bool logs() const { return log_.has_value(); }
  /// Only if it logs.
  [[nodiscard]] const replay::StateLog& log() const { return *log_; }
  /// It has to outlive the walk. Null for none.
  void set_observer(WalkObserver* observer) { observer_ = observer ? observer : &no_observer_; }

  [[nodiscard]] std::uint64_t frame() { return stream().frame() - (presenting_ ? 1 : 0); }
  [[nodiscard]] bool is_frame_entered() const { return is_frame_entered_; }
  /// How many draws of the frame have been passed.
  [[nodiscard]] std::size_t draws_done() const { return draws_done_; }
  /// The call of the trace from which a walk has to go call by call to meet the latest draw or call.
  [[nodiscard]] std::uint64_t entry() const { return entry_; }

  /// Executes the calls up to the next draw, and returns that without executing it. Null at the frame's end.
  const Draw* peek();
  /// Like peek(), but it stops, and returns null, once the call `last` of the trace is done, with the lists that it
  /// runs.
  const Draw* peek_until(std::uint64_t last);
  /// Executes the draw that has been returned.
  void advance();
  /// Passes it instead, with only the current values that it leaves.
  void advance_without_drawing();
  /// Passes it without any effect.
  void drop();
  /// Executes calls as plain replay does, up to an entry() that `draws` draws come before. Not inside a list.
  void run_to(std::uint64_t entry, std::size_t draws);
  /// Throws Error, with the valid range, if the frame has no such draw.
  const Draw& walk_to(std::size_t draw, Drawing drawing = Drawing::done);
  /// Whether display lists have been run call by call. The driver's own may round differently.
  [[nodiscard]] bool has_spelled_out_lists() const { return has_spelled_out_lists_; }
  /// Once peek() has returned null: the call that ends the frame, if the trace has one.
  [[nodiscard]] std::optional<Call> presenting() const { return presenting_; }
  /// The same, but it throws Damage if there is none.
  [[nodiscard]] Call frame_end() const;
  /// Executes the rest of the frame. One that has not been entered runs at full speed, with the driver's own lists.
  std::optional<Call> play_frame() override;
  void present(Call presenting) override;
  /// Both of those. Throws Damage if the trace ends first.
  void finish_frame();

  /// At the start of a frame: notes what rewind() needs.
  void set_mark();
  void drop_mark();
  /// At the frame's end: goes back to its first call. What GL holds stays as it is.
  void rewind();

  void issue(Call call, Origin origin) override;

  /// From now on all walkers leave there the number of the call that they hand to the driver, to be read after a crash.
  static void report_calls_to(std::atomic<std::uint64_t>& witness);

 private:
  struct ListRun {
    std::vector<GLuint> names;  // still to be run, last first
    Origin origin;
    GLuint name = 0;
    std::shared_ptr<const DisplayList> list;
    Calls rest;
    std::size_t position = 0;
  };

  struct Mark {
    std::optional<replay::StateLog> log;
    GLuint thread = 0;
    bool has_spelled_out_lists = false;
  };

  [[nodiscard]] bool follows_effects() const override { return log_.has_value(); }
  void take_effect(Call call, Origin origin) override { log_->take(call, origin); }

  std::optional<Call> next_call(std::uint64_t last);
  std::optional<Call> next_listed_call();
  bool take_recorded(Call call);
  bool compiles(Call call);
  void enter_lists(std::vector<GLuint> names);
  void execute_walked(Call call);
  void start_afresh();
  void log_current_values();
  void start_draw(Call call);
  void collect_block();
  [[nodiscard]] const Geometry* listed_geometry() const;

  DisplayLists lists_{player()};
  Programs programs_{player()};
  MatrixStacks stacks_;
  std::optional<replay::StateLog> log_;
  WalkObserver no_observer_;
  WalkObserver* observer_ = &no_observer_;
  bool needs_queries_;
  bool has_side_effects_;
  bool is_frame_entered_ = false;
  bool has_spelled_out_lists_ = false;
  bool is_in_block_ = false;
  GLint list_base_ = 0;
  std::size_t draws_done_ = 0;
  std::uint64_t listed_calls_ = 0;
  std::uint64_t entry_ = 0;
  Origin origin_;  // of the latest call
  std::vector<ListRun> list_runs_;
  bool runs_open_list_ = false;
  std::optional<Draw> draw_;
  std::vector<Origin> block_origins_;  // only for the log
  std::optional<Call> presenting_;
  std::optional<Mark> mark_;
};

/// Walkers take turns on the platform.
class Turn {
 public:
  explicit Turn(Walker& walker) : stage_(walker.player().stage()) { stage_.resume(); }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { stage_.release(); }

 private:
  replay::Stage& stage_;
};

/// Throws Error, with the valid range, unless a frame with `count` draws has that one.
void check_draw(std::uint64_t frame, std::size_t draw, std::size_t count);

}  // namespace glreel::analysis
