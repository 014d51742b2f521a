// Programs that are linked anew with other sources for some of their shaders, to be drawn with in their place.
#pragma once

#include "inspector/analysis/walker.h"

namespace glreel::analysis {

class EditedPrograms {
 public:
  /// The sources go by the trace's names for shaders. Why one fails is appended to `errors`.
  EditedPrograms(Walker& walker, const std::map<GLuint, std::string>& sources, std::string& errors)
      : walker_(walker), sources_(sources), errors_(errors) {}
  EditedPrograms(const EditedPrograms&) = delete;
  EditedPrograms& operator=(const EditedPrograms&) = delete;
  ~EditedPrograms();

  /// Uses the edited form of the program in use, with its uniforms, until `changes` are undone.
  void substitute(driver::StateChanges& changes);

 private:
  /// 0 if it fails.
  GLuint link(const Program& original);

  Walker& walker_;
  const std::map<GLuint, std::string>& sources_;
  std::string& errors_;
  std::map<std::pair<const void*, GLuint>, GLuint> linked_;  // by share group and the original's name
};

}  // namespace glreel::analysis
