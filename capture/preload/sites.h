// Notes where in the program a call is made.
#pragma once

#include <array>

#include "capture/preload/lanes.h"

namespace glreel::capture {

/// Return addresses in the program's own code that this thread has met.
struct KnownSite {
  const void* address = nullptr;
  Word site = 0;
};
inline constexpr std::size_t known_site_count = 1 << 11;
using KnownSites = std::array<KnownSite, known_site_count>;

/// Null until the thread's first site.
extern GLREEL_THREAD_LOCAL KnownSites* known_sites;
/// Set once, before any call is recorded.
extern bool are_sites_wanted;

inline KnownSite& slot_for(KnownSites& sites, const void* address) {
  return sites[reinterpret_cast<std::uintptr_t>(address) / 4 % known_site_count];
}

[[gnu::always_inline]] inline void record_site(Word site) {
  Word* out = reserve(2);
  if (!out) return;
  out[0] = call_header(spool::message::site, 1);
  out[1] = site;
  publish(2);
}

/// `slot` is where the wrapper's return address is on the stack.
void note_other_site(const void* const* slot);

/// For the call that is recorded next. Only a wrapper may call it.
[[gnu::always_inline]] inline void note_site() {
  const void* address = __builtin_return_address(0);
  if (known_sites && slot_for(*known_sites, address).address == address) [[likely]] {
    return record_site(slot_for(*known_sites, address).site);
  }
  if (are_sites_wanted) note_other_site(static_cast<const void* const*>(__builtin_dwarf_cfa()) - 1);
}

}  // namespace glreel::capture
