// Finds where in the program a call is made.
#pragma once

#include "schema/encoding.h"

namespace glreel::capture {

/// `slot` is where a wrapper's return address is on the stack.
Word start_call_at(const void* const* slot);

/// Keeps the order with other threads, and returns the call's site, or no_site. Only a wrapper may call it.
[[gnu::always_inline]] inline Word start_call() {
  return start_call_at(static_cast<const void* const*>(__builtin_dwarf_cfa()) - 1);
}

}  // namespace glreel::capture
