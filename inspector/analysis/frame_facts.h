// What one walk through a frame finds out about each of its draws.
#pragma once

#include "inspector/analysis/camera.h"
#include "inspector/analysis/positions.h"
#include "replay/playback.h"

namespace glreel::analysis {

/// What is drawn on, as the trace names it.
struct TargetName {
  Word context = 0;  // only for a framebuffer object
  Word framebuffer = 0;
  Word surface = 0;  // only for the framebuffer 0
  /// The first colour attachment, or else the depth attachment: its name, level and layer or face.
  std::array<Word, 3> image{};
  bool is_front = false;  // of a surface with two sides

  auto operator<=>(const TargetName&) const = default;
};

TargetName name_of_target(const replay::Stage& stage, GLenum binding_point = GL_DRAW_FRAMEBUFFER);

/// Painting that follows on one target.
struct Pass {
  TargetName name;
  driver::Target target;
};

/// For the call that ends a frame, which is yet to be executed.
Pass presented_pass(replay::Stage& stage, Call presenting);

/// Asks the driver for the target only after calls that may have changed it.
class PassTracker {
 public:
  /// Once the call has been executed.
  void note(Call call);
  /// The pass that painting goes to now, unless it is the one that was returned last.
  std::optional<Pass> take_new(const replay::Stage& stage);

 private:
  bool is_known_ = false;
  std::optional<TargetName> latest_;
};

/// Something that draws lie inside of.
struct Scope {
  enum class Kind : std::uint8_t { group, list, matrix };

  Kind kind = Kind::group;
  std::string label;
  Origin origin;
};

/// A rectangle of one target that is put on another.
struct Blit {
  TargetName source;
  std::array<int, 4> from{}, to{};  // two corners each
};

/// What draws and other painting have in common.
struct Painting {
  Origin origin;
  Command function = Command::glClear;
  std::size_t pass = 0;
  std::vector<std::uint32_t> scopes;  // outermost first
  /// For Walker::run_to.
  std::uint64_t entry = 0;
  std::size_t draws_before_entry = 0;
  /// Where its fragments may lie, clipped ones too.
  Bounds reach = Bounds::everywhere();
  /// For a draw: if it is flat, and of the size of a texture that it samples and that the frame has painted.
  std::optional<Blit> blit;
};

struct DrawFacts : Painting {
  DrawSummary summary;
  std::optional<Bounds> bounds;  // after clipping; nothing if the positions are not known
  /// Samples that were rasterised, and those that passed all tests. Nothing if they were not counted.
  std::optional<std::uint64_t> fragments, passed;
  std::optional<std::string> why_unprobed;
  std::optional<DepthScale> depth_scale;
  bool writes_depth = false;
  std::optional<TargetName> shows;  // a target whose texture it samples, if it is a flat rectangle

  [[nodiscard]] std::optional<std::uint64_t> failed() const {
    return passed ? std::optional(*fragments - std::min(*fragments, *passed)) : std::nullopt;
  }
};

/// A clear, blit, bitmap or the like.
struct OtherPainting : Painting {
  std::size_t draws_before = 0;
  GLbitfield buffers = GL_COLOR_BUFFER_BIT;

  [[nodiscard]] bool is_clear() const { return is_among(family_of(function), Family::clear, Family::clear_buffer); }
};

struct FrameFacts {
  std::uint64_t frame = 0;
  std::vector<Pass> passes;
  std::vector<Scope> scopes;
  std::vector<DrawFacts> draws;
  std::vector<OtherPainting> others;
  std::set<TargetName> copied;  // targets that were read other than by a blit
  bool changes_context = false;
  Pass presented;

  /// The numbers of all calls that are named here.
  [[nodiscard]] std::set<std::uint64_t> calls() const;
  /// One pass for each target, in the order of their first use. The presented one is among them.
  [[nodiscard]] std::vector<Pass> targets() const;
  /// That of its depth, or else that of any draw on it.
  [[nodiscard]] std::optional<DepthScale> projection_on(const TargetName& target) const;
  /// Of the draws before `end` that wrote depth on the target: the latest perspective, or else the latest.
  [[nodiscard]] std::optional<DepthScale> depth_scale_on(const TargetName& target, std::size_t end) const;
};

/// The last draw that writes depth, and in perspective if any does.
std::optional<std::size_t> last_scene_draw(const FrameFacts& facts);

/// The least and the greatest from the eye.
std::optional<glm::dvec2> distances_of(const DrawFacts& draw);

/// Counted from the top left, with both ends included.
struct PixelBox {
  int left = 0, top = 0, right = 0, bottom = 0;
};

/// Nothing if the draw's bounds are not known, or miss the target.
std::optional<PixelBox> pixel_box(const DrawFacts& draw, const driver::Target& target);

enum class Counting : bool { none, fragments };

/// Walks the rest of the frame, up to the call that ends it. A companion sees the walk too.
FrameFacts gather_facts(Walker& walker, Counting counting, DrawWatcher* companion = nullptr);

}  // namespace glreel::analysis
