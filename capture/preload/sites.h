// Notes where in the program a call is made.
#pragma once

namespace glreel::capture {

/// `slot` is where a wrapper's return address is on the stack.
void note_site_at(const void* const* slot);

/// For the call that is recorded next. Only a wrapper may call it.
[[gnu::always_inline]] inline void note_site() {
  note_site_at(static_cast<const void* const*>(__builtin_dwarf_cfa()) - 1);
}

}  // namespace glreel::capture
