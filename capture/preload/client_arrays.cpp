#include "capture/preload/client_arrays.h"

#include <bit>
#include <utility>

#include "capture/preload/payloads.h"

namespace glreel::capture {
namespace {

std::int64_t page_of(std::uintptr_t address) { return static_cast<std::int64_t>(address / page_bytes); }

}  // namespace

struct ClientArrays::Read {
  std::uintptr_t start;
  std::uintptr_t end;
  std::size_t element_size;
  std::size_t step;  // 0 if the elements leave no gaps
  ClientSpan span;

  /// Whether it takes turns with one that starts no later, element by element.
  [[nodiscard]] bool interleaves(const Read& first) const {
    return step == first.step && start - first.start + element_size <= step &&
           span.size - element_size == first.span.size - first.element_size;
  }
};

/// Records reads that overlap, as interleaved arrays do, with one copy of their bytes.
void ClientArrays::record_together(std::span<const Read> reads, std::uintptr_t end) {
  const std::uintptr_t start = reads.front().start;
  std::array<ClientSpan, array_slot_count> spans;  // NOLINT(*-member-init)
  std::ranges::transform(reads, spans.begin(), [start](Read read) {
    read.span.start = read.start - start;
    return read.span;
  });
  std::span bytes(reinterpret_cast<const std::byte*>(start), end - start);
  // Without gaps, the reads cover all of a step, one after another.
  std::size_t covered = 0;
  for (const Read& read : reads) {
    if (read.start - start <= covered) covered = std::max(covered, read.start - start + read.element_size);
  }
  if (covered < reads.front().step) {
    sieve_.close(reads.front().step);
    for (const Read& read : reads) sieve_.open(read.start - start, read.element_size);
    bytes = sieve_.pass(bytes);
  }
  record(Command::clientArrays, static_cast<GLsizei>(reads.size()),
         save::bytes(spans.data(), reads.size() * sizeof(ClientSpan)), static_cast<std::int64_t>(bytes.size()),
         save::bytes(bytes.data(), bytes.size()));
}

/// Programs leave arrays enabled that nothing reads, over memory that is long gone, and make draws that fail before
/// they read. Only the start of the positions is taken on trust, and whatever shares pages with them.
bool ClientArrays::can_read(const driver::ArrayState& array, std::uintptr_t start, std::uint64_t size) {
  if (size > UINTPTR_MAX - start) return false;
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
    const std::size_t element_size = array.element_size();
    const bool has_gaps = std::cmp_greater(array.stride, element_size) && std::cmp_greater(size, element_size);
    if (is_poisoned(reinterpret_cast<const void*>(start), has_gaps ? element_size : size)) return;
    const Read read{start,
                    static_cast<std::uintptr_t>(start + size),
                    element_size,
                    has_gaps ? static_cast<std::size_t>(array.stride) : 0,
                    {number(slot), static_cast<Word>(offset), 0, static_cast<Word>(size)}};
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
    const auto joins = [&](const Read& read) {
      return rest.front().step == 0 ? read.step == 0 && read.start <= end : read.interleaves(rest.front());
    };
    for (; together < rest.size() && joins(rest[together]); ++together) end = std::max(end, rest[together].end);
    record_together(rest.first(together), end);
    rest = rest.subspan(together);
  }
}

}  // namespace glreel::capture
