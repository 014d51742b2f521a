// The framebuffer that the current context draws on: reading it, and putting it back after an experiment.
#pragma once

#include "replay/readback.h"
#include "replay/state_changes.h"

namespace glreel::analysis {

/// Of a framebuffer object, the part up to the viewport's far corner.
struct RenderTarget : replay::Target {
  int depth_bits = 0;
  int samples = 0;
  GLenum color_format = GL_RGBA8;  // of a copy that loses nothing
  GLenum depth_format = GL_NONE;
  bool has_stencil = false;
  bool is_simple = true;  // one layer and at most one colour buffer
};

RenderTarget current_target(const replay::Stage& stage);
replay::ColorImage color_of(const driver::Features& features, const RenderTarget& target);
replay::DepthImage depth_of(const driver::Features& features, const RenderTarget& target);

/// A framebuffer object with what the target held when this was made.
class TargetCopy {
 public:
  TargetCopy(const driver::Features& features, const RenderTarget& target, int samples);

  [[nodiscard]] const replay::Target& copy() const { return copy_; }
  /// False if the target may not be as it was.
  [[nodiscard]] bool restore() const;

 private:
  [[nodiscard]] bool blit(const replay::Target& from, const replay::Target& to) const;

  const driver::Features& features_;
  RenderTarget original_;
  replay::Target copy_;
  bool is_whole_ = false;
  replay::StateChanges objects_;
};

}  // namespace glreel::analysis
