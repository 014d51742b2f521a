#include "capture/preload/client_arrays.h"

#include <bit>

#include "capture/preload/payloads.h"

namespace glreel::capture {
namespace {

struct Read {
  std::uintptr_t start;
  std::uintptr_t end;
  ClientSpan span;
};

std::int64_t page_of(std::uintptr_t address) { return static_cast<std::int64_t>(address / page_bytes); }

/// Records reads that overlap, as interleaved arrays do, with one copy of their bytes.
void record_together(std::span<const Read> reads, std::uintptr_t end) {
  const std::uintptr_t start = reads.front().start;
  std::array<ClientSpan, array_slot_count> spans;  // NOLINT(*-member-init)
  std::ranges::transform(reads, spans.begin(), [start](Read read) {
    read.span.start = read.start - start;
    return read.span;
  });
  record(Command::clientArrays, static_cast<GLsizei>(reads.size()),
         save::bytes(spans.data(), reads.size() * sizeof(ClientSpan)), static_cast<GLsizeiptr>(end - start),
         save::bytes(reinterpret_cast<const void*>(start), end - start));
}

}  // namespace

/// Programs leave arrays enabled that nothing reads, over memory that is long gone, and make draws that fail before
/// they read. Only the start of the positions is taken on trust, and whatever shares pages with them.
bool ClientArrays::can_read(const driver::ArrayState& array, std::uintptr_t start, std::size_t size) {
  const driver::ElementRange pages{page_of(start), page_of(start + size - 1)};
  bool is_checked = false;
  for_each_slot(checked_, [&](ArraySlot slot) {
    const driver::ElementRange& known = readable_pages_[number(slot)];
    is_checked |= pages.first >= known.first && pages.last <= known.last;
  });
  if (is_checked) return true;
  const bool is_trusted = array.slot == ArraySlot::vertex && start == reinterpret_cast<std::uintptr_t>(array.pointer) &&
                          size <= most_unchecked_bytes;
  if (!is_trusted && !is_readable(reinterpret_cast<const void*>(start), size)) return false;
  readable_pages_[number(array.slot)] = pages;
  checked_ |= Slots{1} << number(array.slot);
  return true;
}

void ClientArrays::save(const KnownArrays& arrays, Slots slots, driver::ElementRange vertices, GLsizei instances,
                        GLuint base_instance) {
  std::array<Read, array_slot_count> reads;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for_each_slot(slots, [&](ArraySlot slot) {
    const driver::ArrayState& array = arrays[slot];
    const auto [offset, size] = driver::bytes_read(array, vertices, instances, base_instance);
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(array.pointer) + offset;
    if (size == 0 || !can_read(array, start, size)) return;
    const Read read{start, start + size, {number(slot), static_cast<Word>(offset), 0, static_cast<Word>(size)}};
    if (offset + size > static_cast<std::int64_t>(limits::client_array_bytes)) {
      return record_unsupported("a client array of more than 1 GiB");
    }
    reads.at(count++) = read;
  });
  std::span rest(reads.data(), count);
  std::ranges::sort(rest, {}, &Read::start);
  while (!rest.empty()) {
    std::uintptr_t end = rest.front().end;
    std::size_t together = 1;
    for (; together < rest.size() && rest[together].start <= end; ++together) end = std::max(end, rest[together].end);
    record_together(rest.first(together), end);
    rest = rest.subspan(together);
  }
}

}  // namespace glreel::capture
