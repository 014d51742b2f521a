#include "capture/preload/readable.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <span>

#include "capture/preload/guards.h"

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*,*-identifier-naming)
GLREEL_EXPORT __attribute__((weak)) void* __asan_region_is_poisoned(const void* start, std::size_t size);
// NOLINTEND(*-reserved-identifier,cert-dcl*,*-identifier-naming)

namespace glreel::capture {
namespace {

struct Range {
  std::uintptr_t start = 0;
  std::uintptr_t end = 0;

  [[nodiscard]] bool holds(Range other) const { return other.start >= start && other.end <= end; }
};

std::uintptr_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

constinit Range program_image;
constinit std::uintptr_t heap_start = ~std::uintptr_t{0};
constinit Range main_stack;
/// Lasting pages that the kernel has called readable, by their number.
constinit std::array<std::atomic<std::uintptr_t>, 1 << 12> vouched_pages{};

__attribute__((constructor)) void find_lasting_memory() {
  const KeepErrno keep_errno;
  // The first module is the program.
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* /*unused*/) {
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          if (segment.p_type != PT_LOAD) continue;
          const std::uintptr_t start = module->dlpi_addr + segment.p_vaddr;
          program_image = {program_image.end == 0 ? start : program_image.start, start + segment.p_memsz};
        }
        return 1;
      },
      nullptr);
  heap_start = address_of(sbrk(0));
  // The kernel keeps other mappings much further from the stack than this.
  const std::uintptr_t frame = address_of(__builtin_frame_address(0));
  if (gettid() == getpid()) main_stack = {frame - (8 << 20), frame + page_bytes};
}

/// The program's own variables, the main thread's stack, and the heap below the break are never unmapped.
bool is_lasting(Range range) {
  return program_image.holds(range) || main_stack.holds(range) || Range{heap_start, address_of(sbrk(0))}.holds(range);
}

/// Reads one byte of each page through the kernel, which reports a fault instead of raising it.
bool probe(Range range) {
  for (std::uintptr_t next = range.start; next < range.end;) {
    std::array<iovec, 256> probes;         // NOLINT(*-member-init)
    std::array<char, probes.size()> sink;  // NOLINT(*-member-init)
    std::size_t count = 0;
    for (; next < range.end && count < probes.size(); next = (next | (page_bytes - 1)) + 1) {
      probes.at(count++) = {reinterpret_cast<void*>(next), 1};
    }
    const iovec local{sink.data(), count};
    const ssize_t done = process_vm_readv(getpid(), &local, 1, probes.data(), count, 0);
    // Where a sandbox forbids the question, the program has to be believed.
    if (done < 0 && errno != EFAULT) return true;
    if (done != static_cast<ssize_t>(count)) return false;
  }
  return true;
}

bool ask_kernel(Range range) {
  const KeepErrno keep_errno;
  const std::uintptr_t start = range.start / page_bytes * page_bytes;
  // Three times as fast as the probe, but it also fails before Linux 5.14.
  return madvise(reinterpret_cast<void*>(start), range.end - start, MADV_POPULATE_READ) == 0 || probe(range);
}

}  // namespace

bool is_poisoned(const void* data, std::size_t size) {
  return __asan_region_is_poisoned != nullptr && __asan_region_is_poisoned(data, size) != nullptr;
}

bool is_readable(const void* data, std::uint64_t size) {
  if (size == 0 || size > UINTPTR_MAX - address_of(data)) return size == 0;
  const Range range{address_of(data), address_of(data) + static_cast<std::uintptr_t>(size)};
  if (!is_lasting(range)) return ask_kernel(range);
  const auto entry = [](std::uintptr_t page) -> auto& { return vouched_pages[page % vouched_pages.size()]; };
  const std::uintptr_t last = (range.end - 1) / page_bytes;
  std::uintptr_t page = range.start / page_bytes;
  while (page <= last && entry(page).load(std::memory_order_relaxed) == page) ++page;
  if (page <= last && !ask_kernel({page * page_bytes, range.end})) return false;
  for (; page <= last; ++page) entry(page).store(page, std::memory_order_relaxed);
  return true;
}

}  // namespace glreel::capture
