// A program binary works on one driver only. Replay keeps the sources of programs instead, and links those.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "driver/digests.h"

namespace glreel::replay {

/// Programs are known by the driver's names. A binary may be loaded in any context, so one of these serves them all.
class ProgramBinaries {
 public:
  /// Sources are kept only if the trace has a use for them.
  explicit ProgramBinaries(bool is_needed) : is_needed_(is_needed) {}

  /// After glLinkProgram, while the shaders are still attached.
  void note_link(const void* share_group, GLuint program);
  void keep(const driver::Features& features, const void* share_group, GLuint program, driver::Digest binary);
  /// One that was never kept fails, as it did for the program.
  void load(const driver::Features& features, const void* share_group, GLuint program, GLenum format,
            std::span<const std::byte> binary);

 private:
  using Shaders = std::vector<std::pair<GLenum, std::string>>;
  using Locations = std::vector<std::pair<std::string, GLint>>;

  struct Recipe {
    Shaders shaders;
    Locations inputs, outputs;
    std::vector<std::string> captured;  // by transform feedback
    GLenum capture_mode = GL_NONE;
    bool is_separable = false;
  };

  static void link(GLuint program, const Recipe& recipe);

  bool is_needed_;
  std::map<std::pair<const void*, GLuint>, Shaders> linked_;
  std::map<driver::Digest, Recipe> recipes_;
};

}  // namespace glreel::replay
