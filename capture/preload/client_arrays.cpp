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

std::int64_t page_of(std::uintptr_t address) { return static_cast<std::int64_t>(address >> 12); }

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

void ClientArrays::watch(const driver::Features& features, ArraySlot slot) {
  slot = driver::resolve_slot(features, slot);
  if (slot != ArraySlot::none) watched_ |= std::uint64_t{1} << number(slot);
  forget();
}

void ClientArrays::ask_driver(const driver::Features& features) {
  const KeepErrno keep_errno;
  enabled_.clear();
  for (std::uint64_t rest = watched_; rest != 0; rest &= rest - 1) {
    const auto array = driver::query_array(features, static_cast<ArraySlot>(std::countr_zero(rest)));
    if (array && array->buffer == 0 && reinterpret_cast<std::uintptr_t>(array->pointer) >= lowest_address)
      enabled_.push_back({*array});
  }
  is_known_ = true;
}

void ClientArrays::start_draw() {
  for (Array& array : enabled_) {
    if (array.state.slot != ArraySlot::vertex) array.readable_pages = {};
  }
}

/// Programs leave arrays enabled that nothing reads, over memory that is long gone, and make draws that fail before
/// they read. Only the start of the positions is taken on trust, and whatever shares pages with them.
bool ClientArrays::can_read(Array& array, std::uintptr_t start, std::size_t size) {
  const driver::ElementRange pages{page_of(start), page_of(start + size - 1)};
  const auto are_within = [pages](driver::ElementRange known) {
    return pages.first >= known.first && pages.last <= known.last;
  };
  if (are_within(array.readable_pages) || are_within(enabled_.front().readable_pages)) return true;
  const bool is_trusted = array.state.slot == ArraySlot::vertex &&
                          start == reinterpret_cast<std::uintptr_t>(array.state.pointer) &&
                          size <= most_unchecked_bytes;
  if (!is_trusted && !is_readable(reinterpret_cast<const void*>(start), size)) return false;
  array.readable_pages = pages;
  return true;
}

void ClientArrays::save(driver::ElementRange vertices, GLsizei instances, GLuint base_instance) {
  std::array<Read, array_slot_count> reads;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for (Array& array : enabled_) {
    const auto [offset, size] = driver::bytes_read(array.state, vertices, instances, base_instance);
    const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(array.state.pointer) + offset;
    if (size == 0 || !can_read(array, start, size)) continue;
    const Read read{
        start, start + size, {number(array.state.slot), static_cast<Word>(offset), 0, static_cast<Word>(size)}};
    if (offset + size > static_cast<std::int64_t>(limits::client_array_bytes)) {
      record_unsupported("a client array of more than 1 GiB");
      continue;
    }
    reads.at(count++) = read;
  }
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
