#include "replay/guard/list_guard.h"

#include "driver/queries.h"
#include "schema/arguments.h"
#include "schema/error.h"

namespace glreel::replay {

void ListGuard::note_open_list() {
  auto open = static_cast<GLint>(open_);
  gl::GetIntegerv(GL_LIST_INDEX, &open);
  if (static_cast<GLuint>(open) == open_) return;
  if (open_ != 0) nesting_.define(open_, std::exchange(steps_, {}));
  open_ = open;
  is_in_block_ = has_call_in_block_ = false;
  runs_open_list_ = open_ != 0 && driver::get_enum(GL_LIST_MODE) == GL_COMPILE_AND_EXECUTE;
}

void ListGuard::note_attributes_popped() {
  if (has_base_) gl::GetIntegerv(GL_LIST_BASE, reinterpret_cast<GLint*>(&base_));
}

/// For a list whose blocks are not self-contained, Mesa 22 visits all that it calls, with no check and no limit.
void ListGuard::check_end() const {
  if (!is_in_block_ && !has_call_in_block_) return;
  if (!nesting_.is_complete(steps_, [](GLuint name) { return gl::IsList(name) != GL_FALSE; }))
    throw Damage("a display list calls a missing or endless one in a way that crashes Mesa 22");
}

void ListGuard::follow(Call call) {
  using Kind = ListNesting::Step::Kind;
  ListNesting::Steps steps;
  if (call.command() == Command::glListBase) {
    steps.push_back({Kind::set_base, first_word(call)});
  } else {
    has_call_in_block_ |= is_in_block_;
    const Kind kind = call.command() == Command::glCallList ? Kind::call : Kind::call_from_base;
    for (const Word name : lists_called_by(call, 0)) steps.push_back({kind, name});
  }
  if (open_ == 0 || runs_open_list_) base_ = nesting_.follow(steps, base_);
  has_base_ |= base_ != 0;
  if (open_ != 0) steps_.insert(steps_.end(), steps.begin(), steps.end());
}

void ListGuard::delete_lists(GLuint first, GLsizei range) {
  constexpr GLsizei widest_range = 4096;
  if (!driver::answers()) return gl::DeleteLists(first, std::min(range, 1));
  const std::vector<GLuint> names = nesting_.erase(first, range);
  if (range <= widest_range) return gl::DeleteLists(first, range);
  for (const GLuint name : names) gl::DeleteLists(name, 1);
}

}  // namespace glreel::replay
