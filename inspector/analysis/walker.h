// A replay of its own that can stop before any draw, inside display lists too. It only goes forward.
#pragma once

#include "inspector/analysis/display_lists.h"
#include "schema/call_stream.h"

namespace glreel::analysis {

class Walker {
 public:
  Walker(const Trace& trace, replay::Platform& platform, replay::Notify notify)
      : player_(platform, std::move(notify)), stream_(trace) {}

  replay::Player& player() { return player_; }
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  /// How many draws of the frame have been executed.
  [[nodiscard]] std::size_t draws_done() const { return draws_done_; }

  /// Executes the calls up to the next draw, and returns that without executing it. Null at the frame's end.
  const Draw* peek();
  /// Executes the draw that peek() has returned.
  void advance();
  /// The call that ends the frame, once peek() has returned null.
  [[nodiscard]] Call presenting() const { return *presenting_; }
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
  void start_draw(Call call);
  void collect_block();
  [[nodiscard]] const Geometry* listed_geometry() const;

  replay::Player player_;
  DisplayLists lists_{player_};
  CallStream stream_;
  std::uint64_t frame_ = 0;
  bool is_frame_entered_ = false;
  std::size_t draws_done_ = 0;
  std::uint64_t listed_calls_ = 0;
  std::vector<ListRun> list_runs_;
  bool runs_open_list_ = false;
  std::optional<Draw> draw_;
  std::optional<Call> presenting_;
};

}  // namespace glreel::analysis
