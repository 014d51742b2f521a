// The ranges of buffers that a context has bound for its shaders. The driver is asked about a binding point when that
// is needed, and only if a call has named the point since.
#pragma once

#include <array>
#include <vector>

#include "capture/preload/persistent_mappings.h"

namespace glreel::capture {

class ShaderBuffers {
 public:
  /// False if the target is not one of uniforms, shader storage or atomic counters.
  bool note_binding(GLenum target, GLuint first, GLsizei count);
  void save(const driver::Features& features, PersistentMappings& mappings);

 private:
  struct Point {
    bool is_known = true;
    GLuint buffer = 0;
    driver::ByteRange range;
  };

  std::array<std::vector<Point>, 3> points_;  // by target and index
};

}  // namespace glreel::capture
