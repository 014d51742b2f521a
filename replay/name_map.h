// From the object names in a trace to those of the driver in use.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "schema/gl_types.h"
#include "schema/namespaces.h"

namespace glreel::replay {

/// A permutation of all names, at first the identity. A name that the program picks without asking therefore never
/// meets one that the driver has handed out, and a name that was invalid stays so.
class NameMap {
 public:
  [[nodiscard]] GLuint to_driver(GLuint recorded) const { return forward_.get(recorded); }
  [[nodiscard]] GLuint to_recorded(GLuint given) const { return given == forward_.get(0) ? 0 : backward_.get(given); }
  /// The driver has answered with `given` where the recorded one answered with `recorded`.
  void pair(GLuint recorded, GLuint given);
  /// For an object of replay's own, which no name in the trace may then reach.
  void reserve(GLuint given) { pair(~GLuint{0} - reserved_++, given); }
  /// Makes 0 mean such an object.
  void set_default(GLuint given) { forward_.set(0, given); }

 private:
  class Table {
   public:
    [[nodiscard]] GLuint get(GLuint name) const {
      if (name < dense_.size()) return dense_[name];
      const auto found = sparse_.empty() ? sparse_.end() : sparse_.find(name);
      return found == sparse_.end() ? name : found->second;
    }
    void set(GLuint name, GLuint value);

   private:
    std::vector<GLuint> dense_;
    std::unordered_map<GLuint, GLuint> sparse_;
  };

  Table forward_;
  Table backward_;
  GLuint reserved_ = 0;
};

}  // namespace glreel::replay
