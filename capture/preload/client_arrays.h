// Saves what draws read from vertex arrays in the program's own memory.
#pragma once

#include "capture/preload/known_arrays.h"
#include "capture/preload/sieve.h"
#include "driver/draw_vertices.h"

namespace glreel::capture {

class ClientArrays {
 public:
  /// Since the last draw the program may have freed an array that GL does not read.
  void start_draw() { checked_ &= Slots{1} << number(ArraySlot::vertex); }
  /// So it may have the positions, if it has changed the arrays.
  void forget() { checked_ = 0; }
  /// Records the bytes of those slots as clientArrays events.
  void save(const KnownArrays& arrays, Slots slots, driver::ElementRange vertices, GLsizei instances,
            GLuint base_instance);

 private:
  struct Read;

  bool can_read(const driver::ArrayState& array, std::uintptr_t start, std::uint64_t size);
  void record_together(std::span<const Read> reads, std::uintptr_t end);

  Slots checked_ = 0;  // whose pages below are still readable
  std::array<driver::ElementRange, array_slot_count> readable_pages_;
  Sieve sieve_;
};

}  // namespace glreel::capture
