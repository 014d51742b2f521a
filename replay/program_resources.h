// From the uniform locations and block indices in a trace to those that the driver in use has chosen.
// Programs are known by the driver's names for them.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "driver/features.h"

namespace glreel::replay {

class ProgramResources {
 public:
  /// The recorded link gave this resource that number. An input or output is moved there; anything else is noted.
  void match(GLuint program, GLenum kind, const char* name, GLint recorded);
  /// After a link.
  void forget(GLuint program);

  [[nodiscard]] GLint find(GLuint program, GLenum kind, GLint recorded) const;
  [[nodiscard]] GLint location(GLuint program, GLint recorded) const { return find(program, GL_UNIFORM, recorded); }
  /// The other way.
  [[nodiscard]] GLint recorded_location(GLuint program, GLint chosen) const;
  /// In the program that is in use. On the driver that recorded the trace this asks nothing.
  [[nodiscard]] GLint location(const driver::Features& features, GLint recorded) const {
    return moved_.empty() ? recorded : location_in_use(features, recorded);
  }

 private:
  [[nodiscard]] GLint location_in_use(const driver::Features& features, GLint recorded) const;

  std::unordered_map<GLuint, std::map<std::pair<GLenum, GLint>, GLint>> moved_;
  /// The inputs and outputs of the program that was linked last.
  std::map<std::pair<GLenum, std::string>, GLint> placed_;
};

}  // namespace glreel::replay
