// All that happens to one pixel in a frame.
#pragma once

#include "inspector/analysis/open_frame.h"
#include "inspector/analysis/pixel_probe.h"

namespace glreel::analysis {

struct PixelEvent : Fragment {
  /// A copy is a blit, a bitmap, glCopyPixels or glAccum.
  enum class Kind : std::uint8_t { clear, fragment, copy };

  Kind kind = Kind::fragment;
  Origin origin;
  Command function = Command::glClear;
  std::size_t draw = 0;             // of a fragment
  GLbitfield buffers = 0;           // that a clear or blit names
  GLenum depth_function = GL_NONE;  // GL_NONE if the test is off
  bool writes_depth = false;
  bool blends = false;
  std::optional<DepthScale> depth_scale;
  std::optional<std::string> why_unprobed;
};

struct PixelHistory {
  Pass target;
  int x = 0;
  int y = 0;                              // from the top
  PixelValue value;                       // at the frame's end, or for a framebuffer object after its last event
  std::optional<DepthScale> depth_scale;  // of that value
  std::vector<PixelEvent> events;
};

/// The pixel of a blit's source, from its top left, that goes to the history's.
glm::ivec2 pixel_before(const Blit& blit, const PixelHistory& after, const driver::Target& source);

/// The first is that of the pixel, on the target of that draw or else on the one that is presented. Any further one is
/// that of the pixel that the one before was last copied from, by a blit or by a draw that shows a framebuffer's
/// texture unchanged. Throws Error, with the valid range, if there is no such draw or pixel.
std::vector<PixelHistory> pixel_history(OpenFrame& frame, int x, int y, std::optional<std::size_t> draw = std::nullopt);
std::vector<PixelHistory> pixel_history(OpenFrame& frame, const Pass& pass, int x, int y);

}  // namespace glreel::analysis
