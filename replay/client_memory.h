// Stands in for the program's own memory, where the driver keeps a pointer to it beyond the call.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "driver/features.h"
#include "schema/call.h"
#include "schema/vertex_arrays.h"

namespace glreel::replay {

/// Address space for limits::client_array_bytes that never moves, reads as zeros, and takes memory only where written.
class Region {
 public:
  Region() = default;
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;
  ~Region();

  /// The start. That many bytes from it may be written. Throws Damage if they are over the limit.
  std::byte* writable(std::uint64_t size);
  [[nodiscard]] bool starts_at(const void* pointer) const { return start_ && pointer == start_; }

 private:
  std::byte* start_ = nullptr;
  std::size_t writable_ = 0;
};

/// Each client array points at the start of its slot's region, whatever address it had. Data arrives there before each
/// draw, so no pointer has to be set again: that could not be done between glBegin and glEnd.
class ClientMemory {
 public:
  explicit ClientMemory(const driver::Features& features) : features_(features) {}

  /// Null for an array that the context does not have.
  const void* array(ArraySlot slot);
  /// The same for a call that points the array at the program's `address`. Mesa 25 goes on drawing from the arrays that
  /// glPopClientAttrib has replaced until it sees a change, so a new address has to be one here too.
  const void* point_at(ArraySlot slot, std::uint64_t address);
  void note_push(GLbitfield mask);
  void note_pop();
  /// Whether that is the start of an array's region.
  [[nodiscard]] bool holds(const void* pointer) const;
  void write(const ClientSpan& span, Bytes data);
  /// glInterleavedArrays points several arrays into one region. This gives each its own.
  void separate_interleaved();
  /// For selection and feedback, whose results nothing reads.
  std::byte* results(std::uint64_t size) { return results_.writable(size); }

 private:
  using Addresses = std::array<std::uint64_t, array_slot_count>;

  const driver::Features& features_;
  Addresses addresses_{};  // that the program last gave
  std::vector<std::optional<Addresses>> pushed_;
  Slots popped_ = 0;  // the arrays that have not moved since
  std::array<Region, array_slot_count> arrays_;
  Region results_;
};

}  // namespace glreel::replay
