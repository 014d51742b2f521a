// A replay of its own that can stop before any draw, inside display lists too. It only goes forward.
#pragma once

#include "inspector/analysis/display_lists.h"
#include "inspector/analysis/matrices.h"
#include "schema/call_stream.h"

namespace glreel::analysis {

class Walker {
 public:
  Walker(const Trace& trace, replay::Platform& platform, replay::Notify notify)
      : player_(platform, std::move(notify), trace.index()), stream_(trace) {}

  replay::Player& player() { return player_; }
  [[nodiscard]] const MatrixStacks& stacks() const { return stacks_; }
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  [[nodiscard]] bool is_frame_entered() const { return is_frame_entered_; }
  /// How many draws of the frame have been executed.
  [[nodiscard]] std::size_t draws_done() const { return draws_done_; }

  /// Executes the calls up to the next draw, and returns that without executing it. Null at the frame's end.
  const Draw* peek();
  /// Executes the draw that peek() has returned.
  void advance();
  /// Executes a frame that has not been entered just as plain replay does, all but the call that ends it, which is
  /// returned. `visit` is told each draw once the call that makes it has run.
  Call survey(const std::function<void(const Draw&)>& visit);
  /// Whether display lists have been run call by call. The driver's own may round differently.
  [[nodiscard]] bool has_spelled_out_lists() const { return has_spelled_out_lists_; }
  /// Executes the rest of the frame. One that has not been entered runs at full speed, with the driver's own lists.
  void finish_frame();

 private:
  struct ListRun {
    std::vector<GLuint> names;  // still to be run, last first
    GLuint name = 0;
    std::shared_ptr<const DisplayList> list;
    Calls rest;
    std::size_t position = 0;
  };

  Call next_call();
  std::optional<Call> next_listed_call();
  bool compiles(Call call);
  void enter_lists(std::vector<GLuint> names);
  void execute(Call call);
  void execute_unless_surveying(Call call);
  void start_draw(Call call);
  void collect_block();
  [[nodiscard]] const Geometry* listed_geometry() const;

  replay::Player player_;
  DisplayLists lists_{player_};
  MatrixStacks stacks_;
  CallStream stream_;
  std::uint64_t frame_ = 0;
  bool is_frame_entered_ = false;
  bool is_surveying_ = false;  // then calls run as they come from the trace, and no others
  bool has_spelled_out_lists_ = false;
  GLint list_base_ = 0;
  std::size_t draws_done_ = 0;
  std::uint64_t listed_calls_ = 0;
  std::vector<ListRun> list_runs_;
  bool runs_open_list_ = false;
  std::optional<Draw> draw_;
  std::optional<Call> presenting_;
};

}  // namespace glreel::analysis
