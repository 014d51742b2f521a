// What one pixel of a target holds, in all its samples, kept so that it can be put back.
#pragma once

#include "driver/target.h"

namespace glreel::analysis {

/// Failures throw Error.
class PixelBackup {
 public:
  /// `pixel` is a part of one pixel of the target that is bound for drawing.
  PixelBackup(const driver::Features& features, const driver::Target& pixel);

  void update();
  void restore();

 private:
  void draw_depth();

  const driver::Features& features_;
  driver::Target pixel_;
  std::optional<driver::TargetCopy> copy_;
  /// GLES may have windows with 32 bits of depth, and no renderbuffer to copy those to.
  std::optional<float> depth_;
  GLuint depth_program_ = 0;
  driver::StateChanges objects_;
};

}  // namespace glreel::analysis
