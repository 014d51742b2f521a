// Chunks come and go by the megabyte, and to fault their pages in takes longer than to decompress into them.
#pragma once

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

namespace glreel::cli {

/// Makes malloc keep what is freed, in one heap that starts on huge pages. Nothing depends on whether it succeeds.
inline void prepare_heap() {
  constexpr std::uintptr_t huge_page = 2 << 20;
  constexpr int first_growth = 64 << 20;
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 * first_growth);
  mallopt(M_ARENA_MAX, 1);
  const auto start = (reinterpret_cast<std::uintptr_t>(sbrk(0)) + huge_page - 1) & ~(huge_page - 1);
  mallopt(M_TOP_PAD, first_growth);
  void* volatile grown = std::malloc(huge_page);
  std::free(grown);
  mallopt(M_TOP_PAD, huge_page);
  const auto end = reinterpret_cast<std::uintptr_t>(sbrk(0));
  if (end > start) madvise(reinterpret_cast<void*>(start), end - start, MADV_HUGEPAGE);
}

}  // namespace glreel::cli
