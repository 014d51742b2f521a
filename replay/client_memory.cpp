#include "replay/client_memory.h"

#include <sys/mman.h>

#include <bit>
#include <utility>

#include "driver/array_state.h"
#include "schema/error.h"
#include "schema/limits.h"

namespace glreel::replay {

namespace {

/// An attribute's relative offset comes on top of what a draw reads.
constexpr std::size_t reserved_bytes = limits::client_array_bytes + (1 << 16);

}  // namespace

Region::~Region() {
  if (start_) munmap(start_, reserved_bytes);
}

std::byte* Region::writable(std::uint64_t size) {
  if (size > limits::client_array_bytes) throw Damage("a client array is over the size limit");
  if (!start_) {
    // Read-only memory counts against no limit on data.
    void* reserved = mmap(nullptr, reserved_bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (reserved == MAP_FAILED) throw std::bad_alloc();
    start_ = static_cast<std::byte*>(reserved);
  }
  if (size > writable_) {
    writable_ = std::bit_ceil(size);
    if (mprotect(start_, writable_, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  }
  return start_;
}

const void* ClientMemory::array(ArraySlot slot) {
  slot = driver::resolve_slot(features_, slot);
  return slot == ArraySlot::none ? nullptr : arrays_.at(number(slot)).writable(0);
}

const void* ClientMemory::point_at(ArraySlot slot, std::uint64_t address) {
  const void* region = address == 0 ? nullptr : array(slot);
  if (!region || std::exchange(addresses_.at(number(slot)), address) == address || (popped_ & bit_of(slot)) == 0)
    return region;
  popped_ &= ~bit_of(slot);
  auto state = driver::query_array(features_, slot);
  if (!state || state->buffer != 0 || state->pointer != region) return region;
  for (const void* pointer : {static_cast<const void*>(nullptr), region}) {
    state->pointer = pointer;
    driver::set_array(features_, *state);
  }
  return region;
}

void ClientMemory::note_push(GLbitfield mask) {
  constexpr std::size_t deepest_stack = 16;  // of Mesa and of NVIDIA's driver
  if (pushed_.size() < deepest_stack)
    pushed_.push_back((mask & GL_CLIENT_VERTEX_ARRAY_BIT) != 0 ? std::optional(addresses_) : std::nullopt);
}

void ClientMemory::note_pop() {
  popped_ = all_slots;
  if (pushed_.empty()) return;
  addresses_ = pushed_.back().value_or(addresses_);
  pushed_.pop_back();
}

bool ClientMemory::holds(const void* pointer) const {
  return std::ranges::any_of(arrays_, [pointer](const Region& region) { return region.starts_at(pointer); });
}

void ClientMemory::write(const ClientSpan& span, Bytes data) {
  if (span.slot >= array_slot_count || std::uint64_t{span.start} + span.size > data.size()) throw_malformed_call();
  std::byte* region = arrays_.at(span.slot).writable(std::uint64_t{span.offset} + span.size);
  // GCC 12 makes a loop over single bytes of std::ranges::copy.
  std::copy_n(data.data() + span.start, span.size, region + span.offset);
}

void ClientMemory::separate_interleaved() {
  if (driver::bound_buffer(features_, GL_ARRAY_BUFFER_BINDING) != 0) return;
  for (const ArraySlot slot : interleaved_slots) {
    auto state = driver::query_array(features_, slot);
    if (!state || state->buffer != 0) continue;
    state->pointer = array(slot);
    driver::set_array(features_, *state);
  }
}

}  // namespace glreel::replay
