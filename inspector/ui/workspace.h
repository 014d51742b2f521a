// One open trace: where the user is in it and what they have chosen. The panels share it, and ask its workers.
#pragma once

#include <span>

#include "inspector/session/worker.h"
#include "inspector/ui/settings.h"
#include "inspector/ui/start.h"

namespace glreel::ui {

using analysis::Heading;
using analysis::Moment;
using session::Answered;

enum class Comparison : std::uint8_t { changed, split, differences, original };

class Workspace {
 public:
  /// Throws Error if the start names something that there is no such thing as.
  Workspace(const Start& start, Settings& settings, const std::function<void()>& wake);

  /// Takes in the workers' answers. Throws Error if the trace, or the place to start at, turns out not to be there.
  void start_round();
  void end_round();
  [[nodiscard]] bool is_busy() const { return frames.work() || is_waiting_ || !is_settled(); }
  [[nodiscard]] std::string title() const;

  /// The step stays the same, as far as that frame has it.
  void go_to_frame(std::uint64_t frame);
  /// In the frame of the tree. With `reveals`, the tree opens down to the primitive's calls.
  void go_to(const Moment& to, bool reveals = false);
  void step_primitive(Heading heading, int count = 1);
  void step_draw(Heading heading, int count = 1);
  void step_frame(Heading heading, std::uint64_t count = 1);
  /// By default on the target that is shown.
  void pick(glm::ivec2 pixel, std::optional<std::size_t> target = std::nullopt);
  void follow(std::size_t index);
  void set_playing(bool plays);
  void cancel();

  /// The frame that the user is in, which may be ahead of the tree's.
  [[nodiscard]] std::uint64_t playhead() const { return playing ? *playing : frame_.value_or(0); }
  [[nodiscard]] std::uint64_t frame() const { return tree->outline.frame; }
  [[nodiscard]] std::optional<std::size_t> draw() const {
    return moment.position && !moment.other ? std::optional(moment.position->draw) : std::nullopt;
  }
  /// Whether the user has stopped stepping, so that costly extras are worth asking for.
  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] std::span<const session::Finding> findings() const {
    return diagnosis.answer ? std::span(diagnosis.answer->findings) : std::span<const session::Finding>();
  }
  /// Empty if none has been met.
  [[nodiscard]] std::string damage() const { return info && !info->damage.empty() ? info->damage : frames.damage(); }
  /// Null unless one is followed, and its frame is open.
  [[nodiscard]] const session::Finding* finding() const;
  /// The draw of the open frame that a finding marks.
  [[nodiscard]] std::optional<std::size_t> draw_of(const session::Finding& finding) const;
  /// The call that the source pane shows: the one that was cited last, or else that of the moment.
  [[nodiscard]] std::optional<session::Citation> citation() const;
  /// Replaces the what-if's setting of that name for that draw, or for all. No value takes it back.
  void set_change(const std::string& name, std::optional<std::size_t> for_draw,
                  const std::optional<std::string>& value);
  [[nodiscard]] std::optional<std::string> change(const std::string& name, std::optional<std::size_t> for_draw) const;

  std::filesystem::path file;
  Settings& settings;
  session::Worker frames;  // for all about the open frame
  session::Worker film;    // for the strip, and playing
  session::Worker doctor;

  // What is known in this round. The panels are shown only once there is an info.
  std::shared_ptr<const session::TraceInfo> info;
  std::shared_ptr<const session::FrameTree> tree;
  Answered<session::ViewQuery> view;
  Answered<session::TrialQuery> trial;
  Answered<session::PixelQuery> stories;
  Answered<session::DiagnosisQuery> diagnosis;
  Answered<session::StillQuery> still;
  std::string failure;  // why the frame that was asked for is not shown

  Moment moment;
  bool reveals_primitive = false;
  std::uint64_t moves = 0;  // counts the changes of the moment
  std::optional<std::size_t> chosen_target;
  int color_buffer = 0;
  std::optional<session::PixelQuery> picked;
  std::optional<session::Citation> cited;
  std::optional<std::uint64_t> playing;
  illustration::OverlayKind overlay = illustration::OverlayKind::none;
  illustration::Space space = illustration::Space::eye;
  std::optional<std::uint64_t> diagnosed_frame;
  std::optional<std::size_t> followed;
  bool shows_fix = false;
  session::Changes changes;
  Comparison comparison = Comparison::changed;

 private:
  void show_by_name(const std::string& name);
  void ask_for_tree();
  void arrive();
  void ask_about_frame();
  void pick_start_pixel();
  void ask_for_diagnosis();
  void play_on();

  Start start_;  // the parts that are yet to be acted on
  std::optional<std::uint64_t> frame_;
  std::optional<Moment> arrival_;  // in that frame
  session::Clock::time_point moved_at_, still_shown_at_;
  bool is_waiting_ = true;
  bool cites_pixel_ = false;  // once its story is there
};

}  // namespace glreel::ui
