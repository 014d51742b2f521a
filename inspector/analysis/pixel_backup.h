// What one pixel of a target holds, in all its samples, kept so that it can be put back.
#pragma once

#include "replay/stage.h"

namespace glreel::analysis {

/// Why a pixel of the target that is bound for drawing cannot be kept; nothing if it can.
std::optional<std::string> obstacle_to_backup(const replay::Stage& stage, const driver::Target& pixel);

/// Failures throw Error.
class PixelBackup {
 public:
  /// `pixel` is a part of one pixel of the target that is bound for drawing.
  PixelBackup(replay::Stage& stage, const driver::Target& pixel);
  PixelBackup(const PixelBackup&) = delete;
  PixelBackup& operator=(const PixelBackup&) = delete;
  ~PixelBackup();

  void update();
  void restore();

 private:
  void in_own_context(const std::function<void()>& work);

  replay::Stage& stage_;
  /// GLES cannot copy samples, and has no renderbuffer for a window's 32 bits of depth.
  bool needs_desktop_context_;
  std::optional<driver::TargetCopy> copy_;
};

}  // namespace glreel::analysis
