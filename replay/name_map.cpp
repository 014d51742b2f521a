#include "replay/name_map.h"

namespace glreel::replay {

void NameMap::pair(GLuint recorded, GLuint given) {
  const GLuint displaced = forward_.get(recorded);
  if (recorded == 0 || given == 0 || displaced == given) return;
  // Neither name was in use, so their partners can take each other.
  const GLuint orphan = backward_.get(given);
  forward_.set(recorded, given);
  backward_.set(given, recorded);
  forward_.set(orphan, displaced);
  backward_.set(displaced, orphan);
}

void NameMap::Table::set(GLuint name, GLuint value) {
  constexpr GLuint most_dense = 1 << 16;
  if (name >= most_dense) {
    sparse_[name] = value;
    return;
  }
  while (dense_.size() <= name) dense_.push_back(dense_.size());
  dense_[name] = value;
}

}  // namespace glreel::replay
