// A framebuffer that can be read, and copies of one.
#pragma once

#include "driver/features.h"
#include "driver/state_changes.h"
#include "schema/trace_generated.h"

namespace glreel::driver {

struct Target {
  GLuint framebuffer = 0;
  GLenum color_buffer = GL_NONE;
  int width = 0;  // 0 if the context cannot tell
  int height = 0;
  int depth_bits = 0;
  int samples = 0;
  GLenum color_format = GL_RGBA8;  // of a copy that loses nothing
  GLenum depth_format = GL_NONE;
  bool has_stencil = false;
  bool is_window = false;  // or a framebuffer object that stands in for one
  bool is_simple = true;   // one layer and at most one colour buffer
  bool is_layered = false;
  int x = 0;  // of the bottom left corner, if it is only a part
  int y = 0;

  [[nodiscard]] Target part(int left, int bottom, int columns, int rows) const;
  /// What glReadBuffer calls its colour.
  [[nodiscard]] GLenum read_buffer(const Features& features) const {
    return features.is_es && framebuffer == 0 ? GL_BACK : color_buffer;
  }
};

Target window_target(const Features& features, const fb::FormatT& format, unsigned width, unsigned height,
                     GLenum color_buffer);
/// The framebuffer object that is bound for drawing.
Target bound_target(const Features& features, GLuint framebuffer);

/// Gives a renderbuffer the size and format of the target's colour, or for GL_DEPTH_STENCIL_ATTACHMENT of whichever of
/// the two it has, and attaches it to the framebuffer that is bound for drawing.
void attach_storage(GLuint renderbuffer, GLenum attachment, const Target& like, int samples);

/// Between two of one size, whatever the state is.
void copy_color(const Features& features, const Target& from, const Target& to);
/// Whatever the state is. It needs Feature::clear_buffer.
void fill_with_zeros(const Features& features, const Target& target, bool with_depth_and_stencil);

/// A framebuffer object with what the target held when this was made.
class TargetCopy {
 public:
  TargetCopy(const Features& features, const Target& target, int samples);
  /// With the target's size and format, but nothing in it.
  TargetCopy(const Features& features, const Target& like) : features_(features), original_(like), copy_(like) {
    allocate(0);
  }

  /// For reading resolved samples. Other copies may be upside down.
  [[nodiscard]] const Target& copy() const { return copy_; }
  [[nodiscard]] bool is_filled() const { return is_filled_; }
  /// Takes what the target holds now.
  void update() { is_filled_ = blit(original_, copy_); }
  /// False if that failed. Of several colour buffers, only the first is put back.
  [[nodiscard]] bool restore() const;

 private:
  void allocate(int samples);
  [[nodiscard]] bool blit(const Target& from, const Target& to) const;

  const Features& features_;
  Target original_;
  Target copy_;
  bool is_filled_ = false;
  StateChanges objects_;
};

}  // namespace glreel::driver
