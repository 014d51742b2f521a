// Follows the display lists that a context compiles and calls, and refuses those that would never end.
#pragma once

#include "replay/guard/list_nesting.h"
#include "schema/call.h"

namespace glreel::replay {

class ListGuard {
 public:
  explicit ListGuard(ListNesting& nesting) : nesting_(nesting) {}

  [[nodiscard]] bool is_compiling() const { return open_ != 0; }
  /// After glNewList and glEndList, either of which may have failed.
  void note_open_list();
  void note_attributes_popped();
  void note_block(bool is_open) { is_in_block_ = is_open; }
  /// Before glEndList on Mesa 22. Throws Damage.
  void check_end() const;
  /// Before glCallList, glCallLists and glListBase. Throws Damage.
  void check(Call call) {
    if (open_ != 0 || nesting_.has_calls() || call.command() == Command::glListBase) follow(call);
  }
  /// As glDeleteLists, in a time that does not grow with the range.
  void delete_lists(GLuint first, GLsizei range);

 private:
  void follow(Call call);

  ListNesting& nesting_;
  GLuint open_ = 0;
  bool runs_open_list_ = false;
  ListNesting::Steps steps_;  // of the open list
  bool is_in_block_ = false;
  bool has_call_in_block_ = false;
  GLuint base_ = 0;
  bool has_base_ = false;  // other than 0, at any time
};

}  // namespace glreel::replay
