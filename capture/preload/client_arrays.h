// Saves what draws read from vertex arrays in the program's own memory. A context without any pays nothing.
#pragma once

#include <vector>

#include "driver/draw_vertices.h"

namespace glreel::capture {

class ClientArrays {
 public:
  /// The slot has been pointed at client memory, so from now on it is looked at.
  void watch(const driver::Features& features, ArraySlot slot);
  /// The state of the arrays may be about to change.
  void forget() { is_known_ = watched_ == 0; }
  /// Whether any enabled array is in client memory. May ask the driver, which is illegal between glBegin and glEnd.
  bool any(const driver::Features& features) {
    if (!is_known_) ask_driver(features);
    return !enabled_.empty();
  }
  /// Since the last draw the program may have freed an array that GL does not read.
  void start_draw();
  /// Records the bytes as clientArrays events. Call any() first.
  void save(driver::ElementRange vertices, GLsizei instances, GLuint base_instance);

 private:
  struct Array {
    driver::ArrayState state;
    driver::ElementRange readable_pages;
  };

  void ask_driver(const driver::Features& features);
  bool can_read(Array& array, std::uintptr_t start, std::size_t size);

  std::uint64_t watched_ = 0;  // a bit for each slot
  bool is_known_ = true;
  std::vector<Array> enabled_;
};

}  // namespace glreel::capture
